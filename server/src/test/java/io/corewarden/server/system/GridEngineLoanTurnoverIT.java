package io.corewarden.server.system;

import static io.corewarden.server.system.LocalSite.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.Topic;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.state.JobState;
import io.corewarden.testing.NeedsGridEngine;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Loans must not idle the rest of a wide node. */
@NeedsGridEngine
@Tag("slow")
class GridEngineLoanTurnoverIT {

    private static final int CPUS = 16;
    /** The twelve slots that are not lent change hands about twice. */
    private static final int JOBS_TO_SEE = 38;

    /** No task ends before both borrowers run, or they would need no loan. */
    private static final String TASK = """
            until [ -e go ]; do sleep 2; done
            sleep $((SGE_TASK_ID <= 16 ? SGE_TASK_ID * 2 : 30 + SGE_TASK_ID * 7 % 21))
            """;

    @Test
    void aWideNodeStaysBusyWhileTwoBorrowersRun() throws Exception {
        try (GridEngineLoanLab lab = GridEngineLoanLab.up(1, CPUS);
                LoanScenarioSite site = new LoanScenarioSite(lab)) {
            lab.cell().qsub("alice", TASK, "-t", "1-120");
            eventually().until(() -> running(lab).size() == CPUS);
            List<String> borrowers = List.of(lab.submit("bob", 2, null), lab.submit("carol", 2, null));
            eventually().until(() -> running(lab).containsAll(borrowers));
            Files.createFile(lab.cell().home("alice").resolve("go"));

            List<Integer> busy = new ArrayList<>();
            Set<String> seen = new HashSet<>();
            eventually().until(() -> {
                List<String> jobs = running(lab);
                seen.addAll(jobs);
                busy.add(jobs.size() + borrowers.size());
                return seen.size() >= JOBS_TO_SEE;
            });

            double mean = busy.stream().mapToInt(Integer::intValue).average().orElseThrow();
            System.out.printf("MEASURED %.2f of %d slots busy, over %d samples%n", mean, CPUS, busy.size());
            assertThat(site.read(Topic.OUTCOMES, Outcome.class))
                    .filteredOn(outcome -> outcome.status() == Outcome.Status.APPLIED)
                    .extracting(outcome -> outcome.subject().job())
                    .containsAll(borrowers);
            assertThat(busy).allMatch(cpus -> cpus <= CPUS);
            assertThat(mean).isGreaterThanOrEqualTo(0.9 * CPUS);
        }
    }

    private static List<String> running(GridEngineLoanLab lab) {
        List<String> jobs = new ArrayList<>();
        lab.states().forEach((job, state) -> {
            if (state == JobState.RUNNING) {
                jobs.add(job);
            }
        });
        return jobs;
    }
}
