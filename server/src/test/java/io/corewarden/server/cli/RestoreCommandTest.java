package io.corewarden.server.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.executor.journal.Entry.Suspension;
import io.corewarden.executor.journal.FileJournal;
import io.corewarden.executor.journal.Heartbeat;
import io.corewarden.executor.journal.Ledger;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.server.cli.RestoreCommand.Report;
import io.corewarden.server.cli.Shell.Result;
import io.corewarden.server.config.Host;
import io.corewarden.simulator.queue.SmallQueue;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An executor has suspended job 1 for a day, and died. */
class RestoreCommandTest {

    private final SmallQueue queue = new SmallQueue(Clock.systemUTC(), (job, change) -> {}, null);
    private final Path dataDir;
    private final Path journal;
    private final RestoreCommand command;

    RestoreCommandTest(@TempDir Path directory) throws IOException, SchedulerException {
        dataDir = directory;
        journal = directory.resolve("journal");
        PrintWriter unread = new PrintWriter(new StringWriter());
        command = new RestoreCommand(
                new Host(Map.of(), directory, false, directory.resolve("absent.yaml")), new Terminal(unread, unread));

        queue.addNode("n1", 2);
        queue.submit("alice", "md", 1);
        queue.dispatch();
        queue.suspend(job(), Duration.ofDays(1));
        Instant now = Instant.now();
        try (FileJournal file = FileJournal.open(journal)) {
            Subject run = new Subject("1", "1", "alice", "n1");
            file.append(new Suspension("1", "d1", run, now, now.plus(Duration.ofDays(1)), Suspension.Phase.IN_FORCE));
        }
    }

    @Test
    void itResumesTheJobAndLeavesTheOutcomeForTheNextStart() throws IOException {
        Report report = command.report(queue, dataDir);

        assertThat(job().state()).isEqualTo(JobState.RUNNING);
        assertThat(report.problems()).isEmpty();
        assertThat(report.outcomes()).extracting(Outcome::decision).containsExactly("d1/end");
        try (FileJournal file = FileJournal.open(journal)) {
            assertThat(new Ledger(file, Clock.systemUTC()).outbox()).isEqualTo(report.outcomes());
        }
    }

    @Test
    void forATimerItWaitsUntilTheExecutorHasBeenDeadLongEnoughAndGivesNoSignOfLifeItself() throws IOException {
        command.deadFor = Duration.ofMinutes(5);
        assertThat(command.report(queue, dataDir)).isEqualTo(Report.idle());
        assertThat(job().state()).isEqualTo(JobState.SUSPENDED);

        lastAlive(Duration.ofMinutes(6));
        assertThat(command.report(queue, dataDir).outcomes()).hasSize(1);
        assertThat(command.report(queue, dataDir).ran()).isTrue();
    }

    @Test
    void aTimerWhereNoExecutorHasRunLeavesTheMarksToTheOneElsewhere() {
        command.deadFor = Duration.ofMinutes(5);

        assertThat(command.report(queue, dataDir.resolve("another machine's"))).isEqualTo(Report.idle());
        assertThat(job().state()).isEqualTo(JobState.SUSPENDED);
    }

    @Test
    void aLiveExecutorKeepsItsHeartBeating() throws IOException {
        try (FileJournal held = FileJournal.open(journal)) {
            Instant longAgo = lastAlive(Duration.ofHours(1));

            await().until(() -> Heartbeat.last(journal).orElseThrow().isAfter(longAgo.plusSeconds(60)));
            assertThat(held.read()).hasSize(1);
        }
    }

    @Test
    void besideALiveExecutorItRefusesAndATimerIsContent() throws IOException {
        // With no commands to find, no scheduler can be reached even by mistake.
        Shell shell =
                new Shell(dataDir).configured("{scheduler: slurm, data-dir: ., executor: {slurm: {bin-dir: none}}}");
        try (FileJournal held = FileJournal.open(journal)) {
            Result refused = shell.run("restore");

            assertThat(refused.exit()).isEqualTo(1);
            assertThat(refused.err()).contains("An executor is running", "stop the server first");
            assertThat(shell.run("restore", "--json", "--if-dead-for", "5m"))
                    .isEqualTo(new Result(0, "{\"ran\":false,\"outcomes\":[],\"loans\":[],\"problems\":[]}\n", ""));
            assertThat(held.read()).hasSize(1);
        }
    }

    @Test
    void aProcessThatHoldsTheJournalWithoutASignOfLifeIsReported() throws IOException {
        command.deadFor = Duration.ofMinutes(5);
        lastAlive(Duration.ofMinutes(6));
        try (FileJournal held = FileJournal.openToRestore(journal)) {
            assertThat(command.report(queue, dataDir).problems())
                    .singleElement()
                    .asString()
                    .contains("a process holds the journal");
            assertThat(held.read()).hasSize(1);
        }
    }

    @Test
    void aDamagedJournalIsKeptAndTheMarksAreUsed() throws IOException {
        Files.writeString(journal.resolve("journal"), "rubbish");

        Report report = command.report(queue, dataDir);

        assertThat(report.ran()).isTrue();
        assertThat(report.problems()).singleElement().asString().contains("marks were used", "is not a journal");
        assertThat(journal.resolve("journal")).hasContent("rubbish");
    }

    private Instant lastAlive(Duration ago) throws IOException {
        Instant then = Instant.now().minus(ago);
        Files.setLastModifiedTime(journal.resolve("heartbeat"), FileTime.from(then));
        return then;
    }

    private Job job() {
        return queue.listing().jobs().get(0);
    }
}
