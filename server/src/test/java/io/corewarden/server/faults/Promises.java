package io.corewarden.server.faults;

import static io.corewarden.server.faults.Patiently.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.proto.Claim;
import io.corewarden.bus.proto.NodeSample;
import io.corewarden.bus.usage.JobUsage;
import io.corewarden.bus.usage.NodeUsage;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The promises that can be checked on the bus. */
record Promises(Witness witness) {

    private static final Set<Action> STOPS = Set.of(Action.SUSPEND, Action.REQUEUE, Action.TERMINATE);

    /** Promise 1. No job here uses more than its grant, though a backlog arrives all at once. */
    void assertNobodyIsAccusedOfOveruse() {
        assertThat(witness.decisions).extracting(Decision::policy).doesNotContain("overuse");
    }

    /** Promise 2. */
    void assertEveryStopFollowedADeliveredWarning() {
        assertThat(witness.decisions)
                .filteredOn(decision -> STOPS.contains(decision.action()) && decision.loan() == null)
                .allSatisfy(stop -> assertThat(witness.outcomes)
                        .as("the warning before %s", stop)
                        .anyMatch(warning -> warning.action() == Action.NOTIFY
                                && warning.status() == Outcome.Status.APPLIED
                                && stop.subject().job().equals(warning.subject().job())
                                && stop.subject().run().equals(warning.subject().run())
                                && warning.time().isBefore(stop.time())));
    }

    /** Promise 4. A record that is sent again because its acknowledgement was lost is the same outcome. */
    void awaitOneOutcomeForEachDecision() {
        await("one outcome for each decision").untilAsserted(() -> {
            List<String> decided =
                    witness.catchUp().decisions.stream().map(Decision::id).toList();
            assertThat(decided).doesNotHaveDuplicates();
            List<String> answered =
                    witness.outcomes.stream().distinct().map(Outcome::decision).toList();
            assertThat(answered).doesNotHaveDuplicates().containsAll(decided);
            assertThat(answered)
                    .as("outcomes of decisions that were never committed")
                    .allMatch(id -> id.startsWith("found/") || decided.contains(id.replaceFirst("/(end|alert)$", "")));
        });
    }

    /** Promise 4, for a job of bob's that has gone to sleep: it is charged what its samples on the broker add up to. */
    void awaitUsageCountedOnce(String job) {
        await("the job's last usage is rolled up").until(() -> {
            List<JobUsage> rollUps = rollUpsOf(job);
            return rollUps.size() > 2
                    && rollUps.subList(rollUps.size() - 2, rollUps.size()).stream()
                            .allMatch(usage -> usage.cpuSeconds() == 0);
        });
        List<Double> samples = secondsInSamples(job);
        double sampled = samples.stream().mapToDouble(Double::doubleValue).sum();
        List<Double> busy =
                samples.stream().filter(seconds -> seconds > 0).sorted().toList();
        // Published figures are rounded to milliseconds. One usual sample more or less is well outside this.
        double tolerance = busy.get(busy.size() / 2) / 2;

        assertThat(witness.windowsOf(job).stream()
                        .mapToDouble(NodeUsage.Run::cpuSeconds)
                        .sum())
                .as("CPU-seconds in node-usage")
                .isCloseTo(sampled, within(tolerance));
        assertThat(rollUpsOf(job).stream().mapToDouble(JobUsage::cpuSeconds).sum())
                .as("CPU-seconds in job-usage")
                .isCloseTo(sampled, within(tolerance));
    }

    private List<JobUsage> rollUpsOf(String job) {
        return witness.catchUp().rollUps.stream()
                .filter(usage -> usage.job().equals(job))
                .toList();
    }

    /** An agent sends a sample again if it did not hear that the broker has it. */
    private List<Double> secondsInSamples(String job) {
        Map<Long, Double> byTime = new LinkedHashMap<>();
        for (NodeSample sample : witness.samples) {
            long micros = sample.getClaimsList().stream()
                    .filter(claim ->
                            claim.getJob().equals(job) && claim.getUser().equals("bob"))
                    .mapToLong(Claim::getUsedMicros)
                    .sum();
            byTime.put(sample.getUptimeMillis(), micros / 1e6);
        }
        return List.copyOf(byTime.values());
    }
}
