package io.corewarden.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.decision.Loan;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.executor.core.Withdrawal;
import io.corewarden.executor.core.Withdrawal.Report;
import io.corewarden.executor.journal.FileJournal;
import io.corewarden.executor.journal.MemoryJournal;
import io.corewarden.executor.scheduler.Lender;
import io.corewarden.executor.scheduler.Lender.Deal;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.simulator.queue.SmallQueue;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WithdrawCommandTest {

    /** With no commands to find, no scheduler can be reached even by mistake. */
    private static final String NO_COMMANDS = "{scheduler: slurm, data-dir: ., executor: {slurm: {bin-dir: none}}}";

    private final SmallQueue queue = new SmallQueue(Clock.systemUTC(), (job, change) -> {}, null);

    @TempDir
    Path directory;

    private Report withdraw() {
        return new Withdrawal(queue, new MemoryJournal(), Clock.systemUTC(), pause -> {}).withdraw();
    }

    private Job job(String id) throws SchedulerException {
        return queue.findJob(id).orElseThrow().job();
    }

    @Test
    void aVictimGoesOnBesideItsRunningBorrower() throws SchedulerException {
        queue.addNode("n1", 1);
        String victim = queue.submit("alice", "md", 1);
        queue.dispatch();
        String borrower = queue.submit("carol", "md", 1);
        Subject run = new Subject(victim, job(victim).run().id(), "alice", "n1");
        Deal deal = new Deal(new Loan("l1", "n1", List.of(run)), borrower);
        Lender lender = queue.lender().orElseThrow();
        lender.fence(deal);
        lender.stop(deal, victim);
        lender.admit(deal);
        queue.dispatch();
        lender.shut(deal);
        assertThat(job(borrower).state()).isEqualTo(JobState.RUNNING);

        Report report = withdraw();

        assertThat(report.problems()).isEmpty();
        assertThat(report.done()).anyMatch(line -> line.contains("n1 may be overfull"));
        assertThat(queue.listing().jobs()).extracting(Job::state).containsExactly(JobState.RUNNING, JobState.RUNNING);
        assertThat(lender.marked()).isEmpty();
        assertThat(withdraw()).isEqualTo(new Report(List.of(), List.of()));
    }

    @Test
    void aSchedulerThatDoesNotAnswerIsAProblem() {
        queue.setDown(true);

        assertThat(withdraw().problems()).isNotEmpty();
    }

    @Test
    void besideALiveExecutorItRefuses() throws IOException {
        try (FileJournal held = FileJournal.open(directory.resolve("journal"))) {
            Shell.Result result = new Shell(directory).configured(NO_COMMANDS).run("withdraw");

            assertThat(result.exit()).isEqualTo(1);
            assertThat(result.err()).contains("Stop the server first");
            assertThat(held.read()).isEmpty();
        }
    }

    @Test
    void whereNoExecutorHasRunItSaysSoAndAsksTheSchedulerOnlyWhenTold() throws IOException {
        Shell shell = new Shell(directory).configured(NO_COMMANDS);

        Shell.Result result = shell.run("withdraw", "--json");

        assertThat(result.exit()).isZero();
        assertThat(result.out()).isEqualToIgnoringNewLines("{\"done\":[],\"problems\":[]}");
        assertThat(result.err()).contains("no executor has run", "--without-journal");
        assertThat(shell.run("withdraw", "--without-journal").exit()).isEqualTo(1);
    }
}
