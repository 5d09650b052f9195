package io.corewarden.server.faults;

import static io.corewarden.server.faults.Patiently.await;
import static io.corewarden.server.faults.Patiently.measured;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Subject;
import io.corewarden.server.bus.Clients;
import io.corewarden.server.faults.Wiretap.Fate;
import io.corewarden.server.faults.Wiretap.Hold;
import io.corewarden.testing.NeedsSlurm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.AfterTestExecutionCallback;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * One site, each role in a process of its own, and one fault after another. Each strikes while a loan is open and usage
 * flows, and is followed by {@link Round#finish}, which checks the promises over all that has happened so far.
 */
@NeedsSlurm
@Tag("slow")
class FaultsIT {

    /** Longer than each of the clients' timeouts for a request, a delivery, a session or a transaction. */
    private static final Duration OUTAGE = Duration.ofSeconds(Long.getLong("faults.outage-seconds", 130));

    /** The processes' logs span many faults, and the time tells which is which. */
    @RegisterExtension
    static final AfterTestExecutionCallback LOG = test -> System.out.println(Instant.now() + " " + test.getDisplayName()
            + test.getExecutionException().map(failure -> " failed: " + failure).orElse(" passed"));

    private static FaultSite site;
    private static Cluster cluster;
    private static Witness witness;

    private Round round;

    @BeforeAll
    static void startTheSite() throws Exception {
        site = new FaultSite();
        site.start("broker", "aggregator", "engine", "executor", "console");
        cluster = site.cluster;
        witness = site.witness();
    }

    @BeforeEach
    void begin() throws IOException {
        round = new Round(site);
    }

    @AfterEach
    void tidy() throws IOException {
        site.tidy();
    }

    @AfterAll
    static void stopTheSite() throws IOException {
        if (site != null) {
            site.close();
        }
    }

    @Test
    void theAgentIsKilledWithASampleStoredAndNotAcknowledged() throws Exception {
        round.withLoan();
        Hold sample = site.holdSample();
        await("a sample on its way").until(sample::hasCaught);
        sample.end(Fate.ANSWER_LOST);
        site.agent.kill();

        long began = System.nanoTime();
        try (Hold first = site.holdSample()) {
            site.agent.start();
            await("its first sample").until(first::hasCaught);
            assertThat(site.agent.get("/metrics").body()).contains("\ncorewarden_agent_bus_up 0");
        }
        await("the agent sends").until(site::agentIsConnected);
        measured("agent, from its restart until the broker has a sample", began);

        round.assertLoanIsOpen();
        round.finish();
    }

    @Test
    void theAggregatorIsKilledWithAWindowUncommitted() throws Exception {
        round.withLoan();
        int aborted = witness.abortedOn(Topic.NODE_USAGE);
        Hold commit = site.holdWindow();
        await("an open transaction").until(commit::hasCaught);

        site.role("aggregator").kill();
        commit.end(Fate.LOST);
        int windows = witness.catchUp().windows.size();
        site.restart(
                site.role("aggregator"),
                "a window can be read",
                () -> witness.catchUp().windows.size() > windows);

        round.assertLoanIsOpen();
        round.finish();
        assertThat(witness.abortedOn(Topic.NODE_USAGE)).isGreaterThan(aborted);
    }

    @Test
    void theEngineIsKilledWithATerminationUncommitted() throws Exception {
        round.withLoan();
        int aborted = witness.abortedOn(Topic.DECISIONS);
        Hold commit = site.holdDecision(2);
        String job = round.offend();
        await("an open transaction").until(commit::hasCaught);

        site.role("engine").kill();
        commit.end(Fate.LOST);
        assertThat(witness.isInOpenTransaction(Topic.DECISIONS)).isTrue();
        assertThat(cluster.lab.stateOf(job)).isEqualTo("RUNNING");
        site.restart(site.role("engine"), "the job is terminated", () -> witness.sawApplied(Action.TERMINATE, job));

        round.assertLoanIsOpen();
        round.finish();
        assertThat(witness.abortedOn(Topic.DECISIONS)).isGreaterThan(aborted);
    }

    @Test
    void theEnginesCommitTimesOutWithoutReachingTheBroker() throws Exception {
        assertThat(abortedByACommitThatIs(Fate.LOST)).isEqualTo(1);
    }

    @Test
    void theEnginesCommitTimesOutThoughItWentThrough() throws Exception {
        assertThat(abortedByACommitThatIs(Fate.ANSWER_LOST)).isZero();
    }

    private int abortedByACommitThatIs(Fate fate) throws Exception {
        round.withLoan();
        Service engine = site.role("engine");
        int aborted = witness.abortedOn(Topic.DECISIONS);
        int logged = engine.program().err().length();
        Hold commit = site.holdDecision(1);
        round.offend();
        await("an open transaction").until(commit::hasCaught);

        commit.end(fate);
        await("the engine gives up, and takes over again")
                .untilAsserted(() -> assertThat(engine.program().err().substring(logged))
                        .containsSubsequence("cannot write to the bus", "EndTxn", "writes to the bus again"));

        round.finish();
        return witness.abortedOn(Topic.DECISIONS) - aborted;
    }

    @Test
    void theExecutorIsKilledBetweenACommandAndItsOutcome() throws Exception {
        round.withLoan();
        Service executor = site.role("executor");
        cluster.killExecutorAfter("scancel");
        String job = round.offend();
        executor.program().awaitExit();
        assertThat(lastJournalEntry("terminate")).contains("\"entry\":\"intent\"");

        round.endBorrower();
        site.restart(executor, "the outcome is on the bus", () -> witness.sawApplied(Action.TERMINATE, job));

        round.finish();
    }

    @Test
    void theExecutorIsKilledBetweenALoansSuspensionsAndLeavesATornEntry() throws Exception {
        Service executor = site.role("executor");
        cluster.killExecutorAfter("scontrol suspend");
        round.askForLoan();
        executor.program().awaitExit();
        String entry = lastJournalEntry("\"entry\":\"loan\"");
        assertThat(entry).containsIgnoringCase("stopping");
        Files.writeString(site.journal(), entry.substring(0, entry.length() / 2), APPEND);

        site.restart(executor, "the loan is made", () -> witness.sawApplied(Action.LEND, round.borrower()));

        round.awaitLoan();
        round.finish();
        assertThat(Files.readAllLines(site.journal()).stream().skip(1))
                .allMatch(line -> line.lastIndexOf("{\"entry\"") == line.indexOf('{') && line.endsWith("}"));
    }

    @Test
    void theConsoleIsKilledWhileADecisionIsUncommitted() throws Exception {
        round.withLoan();
        Hold commit = site.holdDecision(1);
        String job = round.offend();
        await("an open transaction").until(commit::hasCaught);

        site.role("console").kill();
        commit.end(Fate.DELIVERED);
        site.restart(
                site.role("console"),
                "it shows the loan",
                () -> site.askConsole("/loans").contains("\"" + round.borrower() + "\""));

        round.finish();
        await("the console's history").untilAsserted(() -> {
            String history = site.askConsole("/decisions.csv");
            witness.decisions.forEach(decision -> assertThat(history.lines())
                    .filteredOn(row -> row.contains(decision.id()))
                    .hasSize(1));
            assertThat(site.askConsole("/decisions.csv?job=" + job).lines().skip(1))
                    .hasSize(2)
                    .allMatch(row -> row.contains("applied"));
        });
    }

    @Test
    void theBrokerIsKilledWithBothTransactionsOpen() throws Exception {
        round.withLoan();
        Hold decision = site.holdDecision(1);
        round.offend();
        await("the engine's transaction").until(decision::hasCaught);
        Hold window = site.holdWindow();
        await("the aggregator's transaction").until(window::hasCaught);

        site.role("broker").kill();
        decision.end(Fate.LOST);
        window.end(Fate.LOST);
        restartTheBroker("killed");

        round.assertLoanIsOpen();
        round.finish();
    }

    @Test
    void theBrokerIsAwayForMinutesWhileALoanAndASuspensionEnd() throws Exception {
        round.withLoan();
        String sleeper = round.suspended(FaultSite.SUSPENDED_BRIEFLY);
        List<Service> others = Stream.of("aggregator", "engine", "executor", "console")
                .map(site::role)
                .toList();

        site.role("broker").kill();
        Instant back = Instant.now().plus(OUTAGE);
        others.forEach(service -> service.awaitNotReady("DOWN"));
        round.assertLoanIsOpen();
        round.endBorrower();
        cluster.awaitNothingSuspendedOrFenced();
        await("the outage")
                .atMost(OUTAGE.multipliedBy(3))
                .pollInterval(Duration.ofSeconds(5))
                .until(() -> {
                    others.forEach(Service::assertLive);
                    return Instant.now().isAfter(back);
                });
        others.forEach(service -> assertThat(service.ready().status()).isEqualTo(503));
        assertThat(site.agentIsConnected()).isFalse();

        restartTheBroker("away for " + OUTAGE.toSeconds() + " s");
        others.forEach(Service::assertLive);
        cluster.cancel(sleeper);
        round.finish();
        assertThat(witness.resultsOf(Action.RESUME, sleeper)).containsExactly(Outcome.Status.APPLIED);
        assertThat(witness.resultsOf(Action.RESUME, round.borrower())).containsExactly(Outcome.Status.APPLIED);
    }

    @Test
    void theAggregatorEndsWhenToldToThoughItsBrokerIsAway() throws Exception {
        round.withLoan();
        Hold window = site.holdWindow();
        await("an open transaction").until(window::hasCaught);
        site.role("broker").kill();
        window.end(Fate.LOST);

        site.role("aggregator").program().stop();

        site.startWhatIsDead();
        site.awaitAllReady();
        round.assertLoanIsOpen();
        round.finish();
    }

    private void restartTheBroker(String after) {
        long began = System.nanoTime();
        site.role("broker").start().awaitNotReady("DOWN");
        site.role("broker").awaitReady();
        measured("broker, " + after + ", from its restart until it is ready", began);
        int windows = witness.catchUp().windows.size();
        site.awaitAllReady();
        await("a new window").until(() -> witness.catchUp().windows.size() > windows);
        measured("broker, " + after + ", from its restart until every role works", began);
    }

    @Test
    void everyProcessIsKilledAndTheExecutorComesBackBeforeTheBus() throws Exception {
        round.withLoan();
        site.agent.kill();
        site.services().forEach(Service::kill);

        cluster.awaitState(cluster.submitBobs("ordinary", "true"), "COMPLETED");
        round.assertLoanIsOpen();
        round.endBorrower();

        long began = System.nanoTime();
        Service executor = site.role("executor").start();
        cluster.awaitNothingSuspendedOrFenced();
        measured("executor, from its restart with no bus until the victims run", began);
        executor.assertLive();
        assertThat(executor.ready().status()).isEqualTo(503);

        site.startWhatIsDead();
        site.awaitAllReady();
        round.finish();
    }

    @Test
    void aSecondEngineStartsWhileTheFirstIsFrozenInACommit() throws Exception {
        round.withLoan();
        Service first = site.role("engine");
        Hold commit = site.holdDecision(1);
        String job = round.offend();
        await("an open transaction").until(commit::hasCaught);

        try (Service second = site.another("engine", site.configuration)) {
            first.signal("STOP");
            try {
                second.start().awaitReady();
                cluster.awaitState(job, "CANCELLED");
            } finally {
                commit.end(Fate.DELIVERED);
                first.signal("CONT");
            }
            assertThat(first.program().awaitExit()).isEqualTo(1);
            assertThat(first.program().err()).contains("Another engine has taken over");

            round.offend();
            round.finish();
            second.awaitReady();
        }
    }

    @Test
    void aSecondExecutorIsRefusedBeforeItTouchesAnythingWhereverItsDataIs() throws Exception {
        round.withLoan();
        String sleeper = round.suspended(FaultSite.SUSPENDED_LONG);
        int outcomes = witness.outcomes.size();

        try (Service beside = site.besideTheExecutor().start();
                Service elsewhere = site.another("executor", site.elsewhere()).start();
                Service copy = site.another("executor", site.copied()).start()) {
            assertThat(beside.program().awaitExit()).isEqualTo(1);
            assertThat(beside.program().err()).contains("Another executor is using the journal");
            for (Service second : List.of(elsewhere, copy)) {
                assertThat(second.program().awaitExit()).isEqualTo(1);
                assertThat(second.program().err()).contains("another executor, at 127.0.0.1, serves this cluster");
            }
        }

        assertThat(cluster.lab.stateOf(sleeper)).isEqualTo("SUSPENDED");
        round.assertLoanIsOpen();
        assertThat(witness.catchUp().outcomes).hasSize(outcomes);
        cluster.cancel(sleeper);
        round.finish();
    }

    @Test
    void anExecutorThatWasReplacedWhileFrozenStopsWhenItWakes() throws Exception {
        round.withLoan();
        Service first = site.role("executor");
        Path elsewhere = site.elsewhere();

        try (Service second = site.another("executor", elsewhere)) {
            first.signal("STOP");
            try {
                long began = System.nanoTime();
                second.start().awaitReady();
                measured("executor with another data directory, from its start until it has taken over", began);
            } finally {
                first.signal("CONT");
            }
            assertThat(first.program().awaitExit()).isEqualTo(1);
            assertThat(first.program().err()).contains("Another executor takes this cluster's decisions");

            round.assertLoanIsOpen();
            round.finish();

            // It moves back as the manual says. From its old journal the first would answer again what the second has.
            second.program().stop();
            Files.write(site.journal(), Files.readAllBytes(elsewhere.resolveSibling("data/journal/journal")));
        }
    }

    @Test
    void theControllerHangsJustAsAJobIsTerminated() throws Exception {
        round.withLoan();
        Service executor = site.role("executor");
        cluster.hangBefore("scancel");
        round.offend();

        executor.awaitNotReady("pollFailure");
        await("the engine stands down")
                .untilAsserted(
                        () -> assertThat(site.role("engine").ready().body()).contains("standingDown"));
        assertThat(lastJournalEntry("terminate")).contains("\"entry\":\"intent\"");
        site.services().forEach(Service::assertLive);

        long began = System.nanoTime();
        cluster.mend();
        executor.awaitReady();
        measured("executor, from the controller's waking until it is ready", began);

        round.assertLoanIsOpen();
        round.finish();
    }

    @Test
    void theDiskUnderTheJournalFillsUp() throws Exception {
        round.withLoan();
        Service executor = site.role("executor");
        String sleeper = round.suspended(FaultSite.SUSPENDED_BRIEFLY);
        int outcomes = witness.outcomes.size();

        site.disk.fill();
        useUpTheJournalsLastBlock();
        executor.awaitNotReady("No space left");
        round.endBorrower();
        cluster.awaitNothingSuspendedOrFenced();
        executor.assertLive();
        assertThat(witness.catchUp().outcomes.stream().skip(outcomes)).doesNotHaveDuplicates();

        cluster.cancel(sleeper);
        String job = round.offend();
        executor.kill();
        executor.start().awaitNotReady("No space left");
        await("a warning is decided")
                .until(() -> !witness.catchUp().decisionsAbout(job).isEmpty());
        assertThat(cluster.noticesTo(job)).isEmpty();

        long began = System.nanoTime();
        site.disk.free();
        executor.awaitReady();
        measured("executor, from the freeing of its disk until it is ready", began);
        round.finish();
    }

    @Test
    void aTerminationThatWaitedOnTheBusLeavesTheJobsNextRunAlone() throws Exception {
        round.withLoan();
        Hold termination = site.holdDecision(2);
        String job = round.offend();
        await("a termination").until(termination::hasCaught);
        site.role("executor").kill();
        termination.end(Fate.DELIVERED);

        cluster.lab.admin("scontrol", "requeue", job);
        cluster.awaitState(job, "PENDING");
        cluster.lab.admin("scontrol", "update", "JobId=" + job, "StartTime=now+3");
        cluster.awaitState(job, "RUNNING");
        site.restart(
                site.role("executor"),
                "the decision is answered",
                () -> !witness.catchUp().resultsOf(Action.TERMINATE, job).isEmpty());

        round.finish();
        assertThat(witness.resultsOf(Action.TERMINATE, job))
                .containsExactly(Outcome.Status.SKIPPED, Outcome.Status.APPLIED);
        assertThat(witness.resultsOf(Action.NOTIFY, job))
                .containsExactly(Outcome.Status.APPLIED, Outcome.Status.APPLIED);
    }

    @Test
    void aJobWhoseWarningCannotBeDeliveredRunsOnUntilItIs() throws Exception {
        round.withLoan();
        cluster.refuse("scontrol notify");
        String job = round.offend();
        await("a warning that fails")
                .until(() -> witness.catchUp().resultsOf(Action.NOTIFY, job).contains(Outcome.Status.FAILED));

        int windows = witness.windowsOf(job).size();
        await("five times what its ladder allows")
                .until(() -> witness.catchUp().windowsOf(job).size() >= windows + 5);
        assertThat(witness.decisionsAbout(job)).extracting(Decision::action).containsOnly(Action.NOTIFY);
        assertThat(cluster.lab.stateOf(job)).isEqualTo("RUNNING");

        cluster.mend();
        round.finish();
    }

    private static String lastJournalEntry(String with) throws IOException {
        return Files.readAllLines(site.journal()).stream()
                .filter(line -> line.contains(with))
                .reduce((earlier, later) -> later)
                .orElseThrow();
    }

    /** A full disk still lets a file fill its last block. Dry runs do that, and touch no job. */
    private static void useUpTheJournalsLastBlock() throws Exception {
        Instant now = Instant.now();
        Message[] dryRuns = IntStream.range(0, 20)
                .mapToObj(number -> new Decision(
                                "dry-run-" + number,
                                now,
                                now.plusSeconds(600),
                                "test",
                                Action.NOTIFY,
                                Mode.OBSERVE,
                                new Subject(null, null, "bob", null),
                                "test",
                                "A dry run.",
                                Map.of(),
                                null,
                                null,
                                null)
                        .toMessage("lab"))
                .toArray(Message[]::new);
        Clients.send(witness.bus(), dryRuns);
    }
}
