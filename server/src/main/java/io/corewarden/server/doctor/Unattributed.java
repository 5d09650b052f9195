package io.corewarden.server.doctor;

import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.executor.check.Check;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** How much CPU belongs to no job: because its job could not be named, or because it has none. */
final class Unattributed {

    static final String CODE = "unattributed-cpu";

    /** A node's daemons stay under one of these. */
    private static final double MIN_CPUS = 0.5;

    private static final double MIN_SHARE = 0.05;

    private final Map<String, Sums> byNode = new TreeMap<>();

    /** Over one node's windows, each weighted by how much of it was measured. */
    private static final class Sums {
        private double weight;
        private double busy;
        private double unnamed;
        private double strays;
        private double busiestStray;
        private String culprit = "";
    }

    void add(NodeUsage usage) {
        Sums sums = byNode.computeIfAbsent(usage.node(), node -> new Sums());
        double weight = usage.coverage();
        double inJobs = usage.runs().stream().mapToDouble(NodeUsage.Run::used).sum();
        double strays =
                usage.strays().stream().mapToDouble(NodeUsage.Stray::used).sum();
        sums.weight += weight;
        sums.busy += weight * (inJobs + usage.pending() + usage.unattributed());
        sums.unnamed += weight * Math.max(0, usage.unattributed() - strays);
        sums.strays += weight * strays;
        for (NodeUsage.Stray stray : usage.strays()) {
            if (stray.used() > sums.busiestStray) {
                sums.busiestStray = stray.used();
                sums.culprit = stray.user()
                        + (stray.topProcesses().isEmpty()
                                ? ""
                                : "'s " + stray.topProcesses().get(0).name());
            }
        }
    }

    boolean isEmpty() {
        return byNode.isEmpty();
    }

    List<Check> checks() {
        double busy = total(sums -> sums.busy);
        double lost = total(sums -> sums.unnamed + sums.strays);
        String tally = "Of " + Words.cpus(busy) + " busy CPUs, " + Words.cpus(lost)
                + (busy < 1 ? "" : " (" + Math.round(100 * lost / busy) + "%)") + " belong to no job.";
        List<String> unnamed = worst(sums -> sums.unnamed, sums -> "");
        List<String> strays = worst(sums -> sums.strays, sums -> ", most of all " + sums.culprit);
        List<Check> checks = new ArrayList<>();
        checks.add(
                unnamed.isEmpty()
                        ? Check.ok(CODE, tally)
                        : Check.problem(
                                CODE,
                                tally + " Jobs could not be named or confirmed on " + Words.some(unnamed) + ".",
                                "Run the agent there as root, under the scheduler's name for the node. To see what it"
                                        + " finds, run: corewarden agent --json --samples 1"));
        if (!strays.isEmpty()) {
            checks.add(Check.problem(
                    "stray-cpu",
                    "CPU is used outside every job on " + Words.some(strays) + ".",
                    "End what jobs left behind. Have parallel jobs start their ranks through the scheduler, not ssh."
                            + " If it is a job's own work, check the agent's --job-variable."));
        }
        return checks;
    }

    private List<String> worst(ToDoubleFunction<Sums> figure, Function<Sums, String> remark) {
        return byNode.entrySet().stream()
                .filter(node -> mean(node.getValue(), figure) >= MIN_CPUS
                        && figure.applyAsDouble(node.getValue()) >= MIN_SHARE * node.getValue().busy)
                .sorted(Comparator.comparingDouble(node -> -mean(node.getValue(), figure)))
                .map(node -> node.getKey() + " (" + Words.cpus(mean(node.getValue(), figure)) + " CPUs"
                        + remark.apply(node.getValue()) + ")")
                .toList();
    }

    private double total(ToDoubleFunction<Sums> figure) {
        return byNode.values().stream().mapToDouble(sums -> mean(sums, figure)).sum();
    }

    private static double mean(Sums sums, ToDoubleFunction<Sums> figure) {
        return sums.weight == 0 ? 0 : figure.applyAsDouble(sums) / sums.weight;
    }
}
