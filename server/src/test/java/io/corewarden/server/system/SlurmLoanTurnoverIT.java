package io.corewarden.server.system;

import static io.corewarden.server.system.LocalSite.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.Topic;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.state.JobState;
import io.corewarden.testing.NeedsSlurm;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Loans must not idle the rest of a wide node. */
@NeedsSlurm
@Tag("slow")
class SlurmLoanTurnoverIT {

    private static final int CPUS = 16;

    /** The twelve CPUs that are not lent change hands about three times. */
    private static final int JOBS_TO_SEE = 50;

    @Test
    void aWideNodeStaysBusyWhileTwoLoansAreOpen() throws Exception {
        try (SlurmLoanLab lab = SlurmLoanLab.up(1, CPUS);
                LoanScenarioSite site = new LoanScenarioSite(lab)) {
            lab.slurm().sbatch("alice", "sleep $((20 + SLURM_ARRAY_TASK_ID * 7 % 21))", "--array=1-900");
            eventually().until(() -> runningJobs(lab).size() == CPUS);
            List<String> borrowers = List.of(lab.submit("bob", 2, null), lab.submit("carol", 2, null));
            eventually()
                    .until(() -> borrowers.stream().allMatch(job -> lab.states().get(job) == JobState.RUNNING));

            List<Integer> busy = new ArrayList<>();
            Set<String> seen = new HashSet<>();
            eventually().until(() -> {
                List<String> jobs = runningJobs(lab);
                seen.addAll(jobs);
                busy.add(jobs.stream()
                        .mapToInt(job -> Integer.parseInt(job.substring(job.indexOf(' ') + 1)))
                        .sum());
                return seen.size() >= JOBS_TO_SEE;
            });

            double mean = busy.stream().mapToInt(Integer::intValue).average().orElseThrow();
            System.out.printf("MEASURED %.2f of %d CPUs busy, over %d samples%n", mean, CPUS, busy.size());
            assertThat(site.read(Topic.OUTCOMES, Outcome.class))
                    .filteredOn(outcome -> outcome.status() == Outcome.Status.APPLIED)
                    .extracting(outcome -> outcome.subject().job())
                    .containsAll(borrowers);
            assertThat(lab.slurm().reservations())
                    .as("the loans are still open")
                    .hasSize(2);
            assertThat(busy).allMatch(cpus -> cpus <= CPUS);
            assertThat(mean).isGreaterThanOrEqualTo(0.9 * CPUS);
        }
    }

    /** Each with its id and its CPUs. */
    private static List<String> runningJobs(SlurmLoanLab lab) {
        return lab.slurm()
                .admin("squeue", "--noheader", "--states=RUNNING", "--format=%i %C")
                .lines()
                .toList();
    }
}
