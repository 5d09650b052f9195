package io.corewarden.simulator.replay;

import io.corewarden.api.Settings;
import io.corewarden.simulator.trace.TraceJob;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tells which jobs are within share. It is the yardstick for the policy, and so shares no code with it. */
final class Shares {

    private static final double ROUNDING = 1e-9;

    private enum Unit {
        USER,
        GROUP
    }

    /** A user, or a group whose members have one guarantee. */
    private record Holder(Unit unit, String name, double weight) {}

    private final int capacity;
    private final boolean byGroup;
    private final Map<String, Double> userWeights;
    private final Map<String, Double> groupWeights;

    /** Of those who have any job unfinished. */
    private final Map<Holder, Long> cpus = new HashMap<>();

    Shares(Scenario scenario) {
        Settings settings = scenario.fairShare();
        capacity = scenario.capacity();
        byGroup = settings.choice("share-by", List.of(Unit.values())).orElse(Unit.USER) == Unit.GROUP;
        userWeights = weights(settings.section("shares"));
        groupWeights = weights(settings.section("group-shares"));
    }

    /** Gives whether the holder's unfinished jobs, with this one, fit their guarantee. */
    boolean add(TraceJob job) {
        Holder holder = holderOf(job);
        long wanted = cpus.merge(holder, (long) job.cpus(), Long::sum);
        double activeWeight = 0;
        for (Holder active : cpus.keySet()) {
            activeWeight += active.weight();
        }
        return wanted <= capacity * holder.weight() / activeWeight + ROUNDING;
    }

    void remove(TraceJob job) {
        cpus.computeIfPresent(holderOf(job), (holder, held) -> held == job.cpus() ? null : held - job.cpus());
    }

    private Holder holderOf(TraceJob job) {
        String group = job.group();
        return group != null && (byGroup || groupWeights.containsKey(group)) && !userWeights.containsKey(job.user())
                ? new Holder(Unit.GROUP, group, groupWeights.getOrDefault(group, 1.0))
                : new Holder(Unit.USER, job.user(), userWeights.getOrDefault(job.user(), 1.0));
    }

    private static Map<String, Double> weights(Settings section) {
        Map<String, Double> weights = new HashMap<>();
        section.keys().forEach(name -> weights.put(name, section.number(name, 1, 0, Double.MAX_VALUE)));
        return weights;
    }
}
