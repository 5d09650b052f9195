package io.corewarden.executor;

import static io.corewarden.executor.FakeScheduler.FIRST_RUN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.json.DeadLetter;
import io.corewarden.bus.json.Json;
import io.corewarden.bus.state.StateChange;
import io.corewarden.executor.journal.Entry;
import io.corewarden.executor.journal.Journal;
import io.corewarden.executor.journal.MemoryJournal;
import io.corewarden.executor.notice.NoticeSettings;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.executor.scheduler.SchedulerException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class ExecutorRuntimeTest {

    private final LogCapture log = new LogCapture();
    private final Decisions decide = new Decisions(Clock.systemUTC());
    private final List<Message> sent = new CopyOnWriteArrayList<>();
    private FakeScheduler scheduler = new FakeScheduler();
    private ExecutorRuntime runtime;

    @AfterEach
    void stop() {
        runtime.close();
        log.close();
    }

    @Test
    void withNoBusASuspensionEndsAndItsOutcomesFollowWhenOneComes() throws Exception {
        start();
        handle(decide.toSuspend(FIRST_RUN, Duration.ofSeconds(3)));
        until(() -> runtime.status().backlog() == 2 && scheduler.effects.contains("resume"));
        assertThat(runtime.status().ready()).isFalse();

        runtime.attach(sent::addAll);

        until(() -> runtime.status().backlog() == 0
                && runtime.status().ready()
                && !on(Topic.ALLOCATIONS).isEmpty());
        assertThat(on(Topic.OUTCOMES)).extracting(Message::key).containsExactly("d1", "d1/end");
    }

    @Test
    void askedToRepublishItWritesWhatHasNotChanged() {
        Callable<Long> listings = () -> on(Topic.CLUSTER_STATE).stream()
                .filter(message -> message.key().startsWith(StateChange.JOB))
                .count();
        start();
        runtime.attach(sent::addAll);
        until(() -> listings.call() == 1);

        runtime.republish();

        until(() -> listings.call() == 2);
    }

    @Test
    void aHungBusDelaysNoResume() throws Exception {
        start();
        runtime.attach(messages -> new CountDownLatch(1).await());
        handle(decide.toSuspend(FIRST_RUN, Duration.ofSeconds(3)));

        until(() -> scheduler.effects.equals(List.of("suspend", "resume")));
    }

    @Test
    void aHungPollHoldsUpNoAction() throws Exception {
        scheduler = new FakeScheduler() {
            @Override
            public Listing poll() throws SchedulerException {
                try {
                    new CountDownLatch(1).await();
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                }
                throw new SchedulerException("stopped");
            }
        };
        start();
        handle(decide.to(Action.TERMINATE, FIRST_RUN));

        assertThat(scheduler.effects).containsExactly("terminate");
    }

    @Test
    void anOutcomeThatTheBusRefusedIsSentAgain() throws Exception {
        start();
        runtime.attach(messages -> {
            throw new IOException("no broker");
        });
        handle(decide.to(Action.HOLD, FIRST_RUN));
        until(() -> String.valueOf(runtime.status().busFailure()).contains("no broker"));

        runtime.attach(sent::addAll);

        until(() -> runtime.status().backlog() == 0);
        assertThat(Outcome.read(on(Topic.OUTCOMES).get(0)).status()).isEqualTo(Outcome.Status.APPLIED);
    }

    @Test
    void itIsNotReadyUntilSomethingHasReachedTheBus() {
        CountDownLatch stored = new CountDownLatch(1);
        start();
        until(() -> runtime.status().lastGoodPoll() != null);

        runtime.attach(messages -> stored.await());
        assertThat(runtime.status().ready()).isFalse();

        stored.countDown();
        until(() -> runtime.status().ready());
    }

    @Test
    void aFullDiskDoesNotSendAnOutcomeAgainAndAgain() throws Exception {
        FillingJournal journal = new FillingJournal();
        runtime = ExecutorRuntime.start(
                "lab", ExecutorSettings.defaults(), NoticeSettings.DEFAULTS, scheduler, journal, null);
        handle(decide.to(Action.TERMINATE, FIRST_RUN));

        journal.full = true;
        runtime.attach(sent::addAll);
        until(() -> journal.refused.get() >= 3);
        assertThat(runtime.status().fault()).contains("No space left");

        journal.full = false;
        until(() -> runtime.status().backlog() == 0 && runtime.status().ready());
        assertThat(on(Topic.OUTCOMES)).hasSize(1);
    }

    @Test
    void aFailedPollStopsAllActionExceptUndoing() throws Exception {
        scheduler = new FakeScheduler() {
            @Override
            public Listing poll() throws SchedulerException {
                throw new SchedulerException("squeue failed");
            }
        };
        scheduler.hold(null);
        start();
        until(() -> "squeue failed".equals(runtime.status().pollFailure()));

        handle(decide.to(Action.TERMINATE, FIRST_RUN));
        handle(decide.to(Action.RELEASE, FIRST_RUN));

        assertThat(scheduler.effects).containsExactly("hold", "release");
    }

    @Test
    void anAppliedActionBringsTheNextPollForward() throws Exception {
        runtime = ExecutorRuntime.start(
                "lab",
                ExecutorSettings.defaults().withPollInterval(Duration.ofMinutes(5)),
                NoticeSettings.DEFAULTS,
                scheduler,
                new MemoryJournal(),
                null);
        until(() -> runtime.status().lastGoodPoll() != null);
        Instant first = runtime.status().lastGoodPoll();
        handle(decide.to(Action.TERMINATE, FIRST_RUN));

        until(() -> runtime.status().lastGoodPoll().isAfter(first));
    }

    @Test
    void whatCannotBeReadBecomesADeadLetterAndTheNextDecisionIsCarriedOut() throws Exception {
        start();
        runtime.attach(sent::addAll);
        runtime.handle(new Message(Topic.DECISIONS, "k", "{oops".getBytes(UTF_8), Map.of()), 0, 41);
        handle(decide.to(Action.TERMINATE, new Subject("7".repeat(600), null, null, null)));
        handle(decide.to(Action.TERMINATE, FIRST_RUN));

        assertThat(deadLetter(0).origin()).isEqualTo("0@41");
        assertThat(deadLetter(1).cause()).contains("longer than 512");
        assertThat(scheduler.effects).containsExactly("terminate");
    }

    @Test
    void aRefusalHoldsAndAClosedExecutorTakesNothing() throws Exception {
        runtime = ExecutorRuntime.start(
                "lab",
                ExecutorSettings.defaults(),
                NoticeSettings.DEFAULTS,
                scheduler,
                new MemoryJournal(),
                "the bus is open");
        handle(decide.to(Action.TERMINATE, FIRST_RUN));
        assertThat(runtime.status().refusal()).isEqualTo("the bus is open");
        assertThat(runtime.figures().results())
                .isEqualTo(Map.of(new ExecutorFigures.Result(Action.TERMINATE, Outcome.Status.SKIPPED), 1L));
        runtime.close();

        assertThatThrownBy(() -> handle(decide.to(Action.TERMINATE, FIRST_RUN))).hasMessageContaining("closed");
        assertThat(scheduler.effects).isEmpty();
    }

    private void start() {
        runtime = ExecutorRuntime.start(
                "lab",
                ExecutorSettings.defaults().withPollInterval(Duration.ofSeconds(1)),
                NoticeSettings.DEFAULTS,
                scheduler,
                new MemoryJournal(),
                null);
    }

    private void handle(Decision decision) throws InterruptedException {
        runtime.handle(decision.toMessage("lab"), 0, 0);
    }

    private List<Message> on(Topic topic) {
        return sent.stream().filter(message -> message.topic() == topic).toList();
    }

    private DeadLetter deadLetter(int index) throws UnreadableRecordException {
        return Json.read(on(Topic.DEAD_LETTERS).get(index), DeadLetter.class);
    }

    private static void until(Callable<Boolean> condition) {
        Awaitility.await().atMost(Duration.ofMinutes(1)).until(condition);
    }

    private static final class FillingJournal implements Journal {

        final AtomicInteger refused = new AtomicInteger();
        volatile boolean full;

        @Override
        public List<Entry> read() {
            return List.of();
        }

        @Override
        public void append(Entry entry) {
            if (full) {
                refused.incrementAndGet();
                throw new UncheckedIOException(new IOException("No space left on device"));
            }
        }

        @Override
        public void replace(List<Entry> entries) {}

        @Override
        public void close() {}
    }
}
