package io.corewarden.executor.core;

import static io.corewarden.bus.decision.Outcome.Status.APPLIED;
import static io.corewarden.bus.decision.Outcome.Status.FAILED;
import static io.corewarden.bus.decision.Outcome.Status.OBSERVED;
import static io.corewarden.executor.FakeScheduler.FIRST_RUN;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Loan;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.Job;
import io.corewarden.executor.Decisions;
import io.corewarden.executor.ExecutorSettings;
import io.corewarden.executor.FakeClock;
import io.corewarden.executor.FakeScheduler;
import io.corewarden.executor.LogCapture;
import io.corewarden.executor.journal.Ledger;
import io.corewarden.executor.journal.MemoryJournal;
import io.corewarden.executor.notice.Address;
import io.corewarden.executor.notice.AddressBook;
import io.corewarden.executor.notice.Courier;
import io.corewarden.executor.notice.MailServer;
import io.corewarden.executor.notice.NoticeSettings;
import io.corewarden.executor.notice.NoticeSettings.Mail;
import io.corewarden.executor.notice.NoticeSettings.Security;
import io.corewarden.executor.notice.NoticeSettings.Smtp;
import io.corewarden.executor.notice.Route;
import io.corewarden.executor.notice.messaging.PostOffice;
import io.corewarden.executor.scheduler.JobStatus;
import io.corewarden.executor.scheduler.JobStatus.Restraint;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.SchedulerException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The executor on a fake clock, with the default timings and a real mail server. */
class NoticesTest {

    private final LogCapture log = new LogCapture();
    private final FakeClock clock = new FakeClock();
    private final Decisions decide = new Decisions(clock);
    private final MemoryJournal journal = new MemoryJournal();
    private final MailServer server = new MailServer(options -> options);
    private boolean canTell;
    private String aliceAddress = "alice@example.org";
    private Courier courier;
    private Executor executor;

    /** Every task of array 5 is like job 77. */
    private final FakeScheduler scheduler = new FakeScheduler() {
        @Override
        public Optional<JobStatus> findJob(String id) throws SchedulerException {
            return super.findJob(id.startsWith("5.") ? "77" : id);
        }

        @Override
        public void tell(Job job, String text) throws SchedulerException {
            if (!canTell) {
                throw new RefusedException("This scheduler cannot write to it.");
            }
            super.tell(job, text);
        }
    };

    @BeforeEach
    void restart() {
        NoticeSettings usual = NoticeSettings.DEFAULTS;
        Mail mail = new Mail(
                new Smtp("localhost", server.port(), Security.NONE, null, null),
                new Address("hpc@example.org"),
                new AddressBook(
                        "example.org",
                        Map.of("alice", new Address(aliceAddress)),
                        List.of(new Address("admin@example.org"))),
                12);
        start(new NoticeSettings(
                true, mail, List.of(), usual.templates(), usual.gather(), usual.cover(), Duration.ofMinutes(1)));
    }

    @AfterEach
    void stop() {
        server.close();
        log.close();
    }

    @Test
    void aUserWithFiveHundredOffendingTasksGetsOneMail() throws Exception {
        for (int task = 1; task <= 500; task++) {
            executor.apply(decide.to(Action.NOTIFY, new Subject("5." + task, "run-1", "alice", "node01")));
            // The engine's budget for a minute, and then tasks that start over the next hour or so.
            runFor(task <= 300 ? (task % 100 == 0 ? 60 : 0) : 20);
        }
        runFor(600);

        assertThat(server.received).hasSize(1);
        assertThat(server.received.get(0).body())
                .contains("99 more tasks", "5.100.", "also stands for every other task of array 5");
        assertThat(executor.outbox()).hasSize(500).allMatch(outcome -> outcome.status() == APPLIED);
        assertThat(executor.outbox()).extracting(Outcome::decision).doesNotHaveDuplicates();
        assertThat(executor.outbox())
                .filteredOn(outcome -> outcome.detail().startsWith("Covered by the mail to alice@example.org"))
                .hasSize(400);
    }

    @Test
    void aNoticeHasNoOutcomeUntilItsMailIsTakenAndARepeatSendsNoOther() {
        Decision decision = decide.to(Action.NOTIFY, FIRST_RUN);
        executor.apply(decision);
        runFor(14);
        executor.apply(decision);
        assertThat(executor.outbox()).isEmpty();

        runFor(600);

        assertOutcome(APPLIED, "Sent by mail to alice@example.org.");
        assertThat(server.received).hasSize(1);
    }

    @Test
    void theJobsOutputIsEnoughAndTheMailGoesToo() {
        canTell = true;
        executor.apply(decide.to(Action.NOTIFY, FIRST_RUN));
        assertOutcome(APPLIED, "job's output");

        runFor(60);

        assertOutcome(APPLIED, "job's output");
        assertThat(server.received).hasSize(1);
    }

    @Test
    void withNoWayToTheOwnerANoticeFailsAtOnceWithTheCure() {
        start(NoticeSettings.DEFAULTS);
        executor.apply(decide.to(Action.NOTIFY, FIRST_RUN));

        assertOutcome(FAILED, "cannot write to it. No mail is set up: add notices.mail");
    }

    @Test
    void aRefusedMailIsNoWarning() {
        aliceAddress = "nobody@example.org";
        restart();
        executor.apply(decide.to(Action.NOTIFY, FIRST_RUN));
        runFor(600);

        assertOutcome(FAILED, "550 No such user here");
    }

    @ParameterizedTest
    @CsvSource({"77", ","})
    void aCrashWhileGatheringEndsInOneFailure(String job) {
        Decision decision = decide.to(Action.NOTIFY, new Subject(job, null, "alice", "node01"));
        executor.apply(decision);
        runFor(10);

        restart();
        executor.apply(decision);
        runFor(600);

        assertOutcome(FAILED, "stopped while sending");
        assertThat(server.received).isEmpty();
    }

    @Test
    void nothingIsSentInObserveMode() {
        executor.apply(Decisions.observed(decide.to(Action.NOTIFY, FIRST_RUN)));
        executor.apply(Decisions.observed(decide.to(Action.TERMINATE, FIRST_RUN)));
        executor.apply(Decisions.observed(decide.to(Action.NOTIFY, new Subject(null, null, "bob", "node01"))));
        runFor(600);

        assertThat(executor.outbox()).extracting(Outcome::status).containsExactly(OBSERVED, OBSERVED, OBSERVED);
        assertThat(server.received).isEmpty();
    }

    @Test
    void aLoansSuspendedVictimIsReachedByMail() throws Exception {
        canTell = true;
        scheduler.suspendAs(Restraint.THEIRS);
        Decision d = decide.saying(Action.NOTIFY, FIRST_RUN, "It waits for job 78.");
        executor.apply(new Decision(
                d.id(),
                d.time(),
                d.expires(),
                "fair-share",
                d.action(),
                d.mode(),
                d.subject(),
                "lent",
                d.reason(),
                Map.of(),
                null,
                null,
                null,
                new Loan("a1", "node01", List.of(FIRST_RUN))));
        runFor(60);

        assertOutcome(APPLIED, "Sent by mail");
        assertThat(server.received.get(0).message().getSubject()).contains("Job 77 makes way");
    }

    @Test
    void aNoticeThatWaitsForMailDoesNotKeepItsJobOutOfALoan() {
        executor.apply(decide.to(Action.NOTIFY, FIRST_RUN));

        Ledger ledger = new Ledger(journal, clock);
        assertThat(ledger.intents()).hasSize(1);
        assertThat(ledger.isBusyWith("77")).isFalse();
    }

    @Test
    void aStrayIsReportedToTheAdminAndItsUser() {
        executor.apply(decide.to(Action.NOTIFY, new Subject(null, null, "bob", "node01")));
        runFor(60);

        assertOutcome(APPLIED, "admin@example.org");
        assertThat(server.received)
                .extracting(MailServer.Received::to)
                .containsExactly("admin@example.org", "bob@example.org");
    }

    @ParameterizedTest
    @CsvSource({"TERMINATE,was terminated", "REQUEUE,was requeued", "SUSPEND,is suspended until"})
    void theOwnerHearsOfWhatWasReallyDone(Action action, String words) throws Exception {
        scheduler.ignoresCommands = true;
        executor.apply(decide.to(action, FIRST_RUN));
        runFor(120);
        assertThat(server.received).isEmpty();

        scheduler.ignoresCommands = false;
        executor.apply(decide.to(action, FIRST_RUN));
        runFor(60);

        assertThat(server.received).hasSize(1);
        assertThat(server.received.get(0).body()).contains(words, "It uses 4 CPUs");
    }

    @Test
    void theAdminHearsOfAResumeThatKeepsFailingAndAgainEveryHour() throws Exception {
        executor.apply(decide.toSuspend(FIRST_RUN, Duration.ofMinutes(1)));
        scheduler.down = true;
        runFor(5_400);

        assertThat(server.received)
                .extracting(MailServer.Received::to)
                .containsExactly("alice@example.org", "admin@example.org", "admin@example.org");
        assertThat(server.received.get(1).body()).contains("job 77 of alice", "the controller is down");
    }

    @Test
    void aClockSetBackPutsOffNeitherThatNorTheOutcomeOfAWaitingNotice() {
        executor.apply(decide.to(Action.NOTIFY, FIRST_RUN));
        clock.advance(Duration.ofHours(-3));
        runFor(2);
        assertOutcome(Outcome.Status.FAILED, "the clock was set back");

        executor.apply(decide.toSuspend(FIRST_RUN, Duration.ofMinutes(1)));
        scheduler.down = true;
        runFor(300);
        clock.advance(Duration.ofHours(-3));
        runFor(300);
        assertThat(server.received)
                .extracting(MailServer.Received::to)
                .containsExactly("alice@example.org", "admin@example.org", "admin@example.org");
    }

    private void start(NoticeSettings settings) {
        courier = PostOffice.courier("lab", settings, clock);
        executor = new Executor(
                ExecutorSettings.defaults(), scheduler, journal, clock, clock::advance, Optional::empty, courier);
    }

    private void runFor(int seconds) {
        for (int second = 0; second < seconds; second++) {
            clock.advance(Duration.ofSeconds(1));
            courier.routes().forEach(Route::sendNext);
            executor.tick();
        }
    }

    private void assertOutcome(Outcome.Status status, String words) {
        assertThat(executor.outbox()).singleElement().satisfies(outcome -> {
            assertThat(outcome.detail()).contains(words);
            assertThat(outcome.status()).isEqualTo(status);
        });
    }
}
