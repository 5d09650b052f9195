package io.corewarden.server.system;

import static io.corewarden.server.system.LocalSite.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.corewarden.bus.Topic;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.testing.NeedsPbs;
import io.corewarden.testing.NeedsPrograms;
import io.corewarden.testing.PbsLab;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The greedy job on OpenPBS, with the real server and agent. The node is CPU 0 of this machine. */
@NeedsPbs
@NeedsPrograms("mpirun")
@Tag("alone")
class PbsGreedyJobIT {
    private static final String POLICY =
            "overuse: {mode: enforce, steps: [{after: 6s, do: notify}, {after: 12s, do: terminate}]}";

    @Test
    void aJobWithTheWholeNodeAndFourRanksForEachCpuIsToldWhyAndThenStopped() throws Exception {
        try (PbsLoanLab lab = PbsLoanLab.up(1, 1);
                LoanScenarioSite site = new LoanScenarioSite(lab, POLICY)) {
            PbsLab cluster = lab.cluster();
            Path errors = cluster.home("alice").resolve("errors");
            // At the highest priority, so that it gets its CPU even beside the server.
            String job = cluster.qsub(
                    "alice",
                    "taskset -c 0 " + GreedyJobIT.FOUR_RANKS,
                    "-l",
                    "select=1:ncpus=1,nice=-20",
                    "-e",
                    errors.toString());
            cluster.awaitState(job, "R42");
            Instant started = Instant.now();

            eventually()
                    .untilAsserted(() -> assertThat(site.read(Topic.OUTCOMES, Outcome.class))
                            .filteredOn(outcome -> job.equals(outcome.subject().job()))
                            .extracting(Outcome::action, Outcome::status)
                            .containsExactly(
                                    tuple(Action.NOTIFY, Outcome.Status.APPLIED),
                                    tuple(Action.TERMINATE, Outcome.Status.APPLIED)));

            cluster.awaitState(job, "");
            assertThat(Files.readString(errors).replace('\n', ' '))
                    .containsSubsequence(
                            "Corewarden: Job " + job + " was granted 1 CPU on node01 but is trying to use ",
                            "(4 processes of 1 thread)",
                            "mpirun -n");
            List<Decision> decisions = site.read(Topic.DECISIONS, Decision.class).stream()
                    .filter(decision -> job.equals(decision.subject().job()))
                    .toList();
            assertThat(decisions).extracting(Decision::code).containsExactly("wants-more", "wants-more");
            List<NodeUsage.Run> windows = site.read(Topic.NODE_USAGE, NodeUsage.class).stream()
                    .flatMap(window -> window.runs().stream())
                    .filter(run -> run.job().equals(job) && run.coverage() >= 0.8)
                    .toList();
            assertThat(windows).as("CPU time shows nothing").isNotEmpty().allMatch(run -> run.used() < 1.1);
            NodeUsage.Run middle = windows.get(windows.size() / 2);
            System.out.printf(
                    "MEASURED granted 1, used %.2f, demand %.2f; told after %d s, stopped after %d s: %s%n",
                    middle.used(),
                    middle.demand(),
                    Duration.between(started, decisions.get(0).time()).toSeconds(),
                    Duration.between(started, decisions.get(1).time()).toSeconds(),
                    Files.readString(errors).strip());
        }
    }
}
