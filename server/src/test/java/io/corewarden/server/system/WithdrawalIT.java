package io.corewarden.server.system;

import static io.corewarden.bus.state.JobState.QUEUED;
import static io.corewarden.bus.state.JobState.RUNNING;
import static io.corewarden.bus.state.JobState.SUSPENDED;
import static io.corewarden.server.system.LoanScenarioLab.HEAD;
import static io.corewarden.server.system.LocalSite.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.testing.NeedsPbs;
import io.corewarden.testing.NeedsSlurm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Withdrawing while a borrower runs. Grid Engine's turn comes with the packages' tests, which remove the server. */
@Tag("slow")
class WithdrawalIT {

    @Test
    @NeedsSlurm
    void onSlurmTheVictimsGoOnBesideTheBorrower() throws Exception {
        try (LoanScenarioLab lab = SlurmLoanLab.up(1, 2)) {
            List<String> jobs = lendAndWithdraw(lab);

            assertThat(jobs).map(lab.states()::get).containsExactly(RUNNING, RUNNING, RUNNING, QUEUED);
        }
    }

    @Test
    @NeedsPbs
    void onPbsTheSchedulerItselfResumesTheVictimsAfterTheBorrower() throws Exception {
        try (LoanScenarioLab lab = PbsLoanLab.up(1, 2)) {
            List<String> jobs = lendAndWithdraw(lab);
            assertThat(jobs).map(lab.states()::get).containsExactly(SUSPENDED, SUSPENDED, RUNNING, QUEUED);

            lab.cancel(jobs.get(2));

            eventually()
                    .untilAsserted(() -> assertThat(jobs.subList(0, 2))
                            .map(lab.states()::get)
                            .containsOnly(RUNNING));
        }
    }

    /** Gives the two victims, the borrower and a job that waits. */
    private static List<String> lendAndWithdraw(LoanScenarioLab lab) throws Exception {
        String host = lab.hosts().get(0);
        String first = lab.submit("alice", 1, host);
        String second = lab.submit("bob", 1, host);
        eventually()
                .until(() -> lab.states().get(first) == RUNNING && lab.states().get(second) == RUNNING);
        String configuration = lab.configuration();
        String waiting = lab.submit("alice", 1, null);
        String borrower = lab.submit("carol", 2, null);
        Path file = Files.writeString(
                lab.directory().resolve("corewarden.yaml"), "data-dir: data\n" + lab.yaml(lab.binDirectory()));
        String[] lend =
                LoanScenarioSite.java(LoanScenarioExecutor.class, file.toString(), host, borrower, first, second);
        try (Program executor = new Program("executor", lab.command(HEAD, lend))) {
            executor.awaitText("\"applied\"");
        }
        assertThat(lab.traces()).isNotEmpty();

        String[] withdraw = Program.corewarden("withdraw", "--config=" + file).toArray(String[]::new);
        for (int time = 0; time < 2; time++) {
            try (Program program = new Program("withdraw", lab.command(HEAD, withdraw))) {
                assertThat(program.succeeds().out()).contains("Nothing is suspended, held or lent");
            }
            assertThat(lab.traces()).isEmpty();
            assertThat(lab.configuration()).isEqualTo(configuration);
        }
        return List.of(first, second, borrower, waiting);
    }
}
