package io.corewarden.engine.policies;

import static io.corewarden.engine.policies.Wording.cpus;

import io.corewarden.api.ClusterView;
import io.corewarden.api.Finding;
import io.corewarden.api.Findings;
import io.corewarden.api.Node;
import io.corewarden.api.NodeLoad;
import io.corewarden.api.Policy;
import io.corewarden.api.RunLoad;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Finds jobs that use, or want, more CPUs on a node than they were granted there.
 *
 * <p>Use is a job's own doing. Demand is not: a crowded job with many light threads waits a great deal. So
 * demand counts only against a job that fills its grant while nobody else oversteps.
 *
 * @param usage use above this is a breach
 * @param harmfulUsage use above this is a breach while a neighbour goes short
 * @param demand demand above this is a breach, unless crowding could explain it
 * @param minServed the part of its grant that a job must be getting before its demand is held against it
 * @param maxOutside the CPUs that may be used outside the judged jobs before that counts as crowding
 */
record Overuse(Limit usage, Limit harmfulUsage, Limit demand, double minServed, double maxOutside) implements Policy {

    /** A neighbour goes short when it wants at least this part of its grant, and gets less than this of that. */
    private static final double SHORT = 0.85;

    private static final int MAX_NAMED = 10;

    @Override
    public void evaluate(ClusterView view, Findings findings) {
        for (Node node : view.nodes()) {
            node.load().ifPresent(window -> window.runs().forEach(run -> judge(run, window, findings)));
        }
    }

    private void judge(RunLoad run, NodeLoad window, Findings findings) {
        if (oversteps(run)) {
            List<String> harmed = window.runs().stream()
                    .filter(Overuse::goesShort)
                    .map(neighbour -> neighbour.run().id())
                    .limit(MAX_NAMED)
                    .toList();
            if (!harmed.isEmpty() || run.usedCpus() > usage.above(run.grantedCpus())) {
                usesMore(run, harmed, findings);
                return;
            }
        }
        if (run.demandCpus() > demand.above(run.grantedCpus())) {
            wantsMore(run, window, findings);
        }
    }

    private boolean oversteps(RunLoad run) {
        double granted = run.grantedCpus();
        return run.usedCpus() > Math.min(harmfulUsage.above(granted), usage.above(granted));
    }

    private static boolean goesShort(RunLoad run) {
        double wanted = Math.min(run.demandCpus(), run.grantedCpus());
        return wanted >= SHORT * run.grantedCpus() && run.usedCpus() < SHORT * wanted;
    }

    private void usesMore(RunLoad run, List<String> harmed, Findings findings) {
        Limit limit = harmed.isEmpty() ? usage : harmfulUsage;
        // The job's owner reads the reason, so others' jobs are named only in the evidence.
        String harm = switch (harmed.size()) {
            case 0 -> "";
            case 1 -> ", while another job went short";
            default -> ", while other jobs went short";
        };
        Finding finding = finding(run, "uses-more", limit, findings)
                .because(
                        "Job %s was granted %s on %s but is using %.1f%s.%s",
                        run.run().id(),
                        cpus(run.grantedCpus()),
                        run.node().name(),
                        run.usedCpus(),
                        harm,
                        Wording.busiest(run))
                .evidence("harmed", harmed);
        if (!harmed.isEmpty()) {
            finding.harming();
        }
        finding.report();
    }

    private void wantsMore(RunLoad run, NodeLoad window, Findings findings) {
        Finding finding = finding(run, "wants-more", demand, findings);
        String facts = String.format(
                Locale.ROOT,
                "Job %s was granted %s on %s but is trying to use %.1f",
                run.run().id(),
                cpus(run.grantedCpus()),
                run.node().name(),
                run.demandCpus());
        crowding(run, window)
                .ifPresentOrElse(
                        excuse -> finding.because("%s. Crowding could explain that: %s.", facts, excuse)
                                .decline(),
                        () -> finding.because(
                                        "%s: it gets %.1f, and its processes queue for the rest.%s",
                                        facts, run.usedCpus(), Wording.busiest(run))
                                .report());
    }

    private Optional<String> crowding(RunLoad run, NodeLoad window) {
        if (run.usedCpus() < minServed * run.grantedCpus()) {
            return Optional.of("it is not getting its own grant");
        }
        if (window.unaccountedCpus() > maxOutside) {
            return Optional.of("processes outside the measured jobs are using " + cpus(window.unaccountedCpus()));
        }
        return window.runs().stream()
                .filter(other -> !other.run().id().equals(run.run().id()) && oversteps(other))
                .findFirst()
                .map(other -> "another job on the node is using more than its own");
    }

    private static Finding finding(RunLoad run, String code, Limit limit, Findings findings) {
        long whole = Math.round(run.grantedCpus());
        return findings.about(run, code)
                .advice(
                        "Keep processes times threads at %d or fewer on this node (see mpirun -n and OMP_NUM_THREADS),"
                                + " or ask for more CPUs.",
                        whole)
                .evidence("granted", run.grantedCpus())
                .evidence("used", run.usedCpus())
                .evidence("demand", run.demandCpus())
                .evidence("limit", limit.above(run.grantedCpus()))
                .evidence("topProcesses", Wording.evidence(run));
    }
}
