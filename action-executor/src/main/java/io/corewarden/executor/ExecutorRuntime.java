package io.corewarden.executor;

import io.corewarden.bus.Message;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Loan;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.json.DeadLetter;
import io.corewarden.executor.core.Executor;
import io.corewarden.executor.journal.Journal;
import io.corewarden.executor.notice.Courier;
import io.corewarden.executor.notice.NoticeSettings;
import io.corewarden.executor.notice.messaging.PostOffice;
import io.corewarden.executor.scheduler.Scheduler;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneId;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The executor at work. One thread polls, one ends suspensions, one sends outcomes, and mail and each webhook have one,
 * so no slow listing, dead bus or hung server delays an action. It needs no bus to start, and keeps its promises without one.
 */
public final class ExecutorRuntime implements AutoCloseable {

    /** With this many outcomes unsent, further decisions wait on the bus, where they are safe. */
    private static final int MAX_BACKLOG = 10_000;

    private static final int MAX_NAME_LENGTH = 512;
    private static final int OUTCOMES_PER_SEND = 500;
    private static final long TICK_MILLIS = 500;
    private static final long RETRY_MILLIS = 1_000;
    private static final long GRACE_MILLIS = 5_000;
    private static final Duration FAULT_MEMORY = Duration.ofMinutes(5);
    private static final Logger LOG = System.getLogger(ExecutorRuntime.class.getName());

    private final String cluster;
    private final Journal journal;
    private final @Nullable String refusal;
    private final Executor executor;
    private final Poller poller;
    private final List<Thread> threads;
    private final BusLink bus = new BusLink();
    private final Trouble fault = new Trouble("The executor");
    private final Map<ExecutorFigures.Result, Long> results = new ConcurrentHashMap<>();
    private final AtomicLong deadLetters = new AtomicLong();
    private final Semaphore outcomesWaiting = new Semaphore(0);
    private final CountDownLatch closed = new CountDownLatch(1);

    /** Fair, so that a run of decisions cannot keep a resume waiting. */
    private final ReentrantLock acting = new ReentrantLock(true);

    private ExecutorRuntime(
            String cluster,
            ExecutorSettings settings,
            NoticeSettings notices,
            Scheduler scheduler,
            Journal journal,
            @Nullable String refusal) {
        Clock clock = Clock.system(ZoneId.systemDefault());
        Courier courier = PostOffice.courier(cluster, notices, clock);
        this.cluster = cluster;
        this.journal = journal;
        this.refusal = refusal;
        this.executor =
                new Executor(settings, scheduler, journal, clock, ExecutorRuntime::sleep, this::whyNotEnforce, courier);
        this.poller = new Poller(executor::poll, bus, clock, settings.pollInterval());
        this.threads = Stream.concat(
                        Stream.of(
                                new Thread(poller, "executor-poll"),
                                new Thread(this::keepTime, "executor-timer"),
                                new Thread(this::sendOutcomes, "executor-outcomes")),
                        PostOffice.threads(courier).stream())
                .toList();
    }

    /**
     * Recovers from the journal, which it will close, and starts polling and ending suspensions.
     *
     * @param refusal why it must not enforce, or null if it may
     */
    public static ExecutorRuntime start(
            String cluster,
            ExecutorSettings settings,
            NoticeSettings notices,
            Scheduler scheduler,
            Journal journal,
            @Nullable String refusal) {
        ExecutorRuntime runtime = new ExecutorRuntime(cluster, settings, notices, scheduler, journal, refusal);
        for (Thread thread : runtime.threads) {
            thread.setDaemon(true);
            thread.start();
        }
        return runtime;
    }

    /** From now on polls and outcomes are published, those waiting in the journal first. */
    public void attach(Bus attached) {
        bus.attach(attached);
        poller.pollSoon();
        outcomesWaiting.release();
    }

    /** Publishes the scheduler's whole listing again. One poll of another executor makes readers drop this one's. */
    public void republish() {
        poller.repeatAll();
    }

    /**
     * Takes one record of the decisions topic. When it returns the record may be acknowledged: the decision is in the
     * journal, or the dead letter is on the bus. If it throws, the record must come again.
     *
     * @throws IllegalStateException once closed
     * @throws java.io.UncheckedIOException if the journal cannot be written
     */
    public void handle(Message record, int partition, long offset) throws InterruptedException {
        Decision decision;
        try {
            decision = read(record);
        } catch (UnreadableRecordException e) {
            DeadLetter letter = DeadLetter.of("executor", record, partition, offset, e);
            LOG.log(Level.WARNING, "The decision at " + letter.origin() + " goes to dead-letters: " + letter.cause());
            while (!bus.send(List.of(letter.toMessage()))) {
                pauseUnlessClosed(RETRY_MILLIS);
            }
            deadLetters.incrementAndGet();
            return;
        }
        while (executor.backlog() >= MAX_BACKLOG) {
            pauseUnlessClosed(RETRY_MILLIS);
        }
        act(() -> executor.apply(decision));
    }

    public ExecutorStatus status() {
        return new ExecutorStatus(
                poller.lastGoodPoll(),
                poller.failure(),
                bus.failure(),
                fault.cause(),
                whyNotEnforce().orElse(null),
                executor.backlog(),
                executor.openSuspensions(),
                executor.alerts(),
                poller.problems());
    }

    public ExecutorFigures figures() {
        return new ExecutorFigures(
                poller.polls(),
                results,
                deadLetters.get(),
                executor.openLoans().size(),
                executor.suspendingSince().orElse(null));
    }

    /** Gives an action under way a few seconds to end. Suspended jobs stay suspended, for the next start to resume. */
    @Override
    public void close() {
        closed.countDown();
        try {
            if (acting.tryLock(GRACE_MILLIS, TimeUnit.MILLISECONDS)) {
                acting.unlock();
            }
            threads.forEach(Thread::interrupt);
            for (Thread thread : threads) {
                thread.join(GRACE_MILLIS);
            }
        } catch (InterruptedException e) {
            threads.forEach(Thread::interrupt);
            Thread.currentThread().interrupt();
        } finally {
            journal.close();
        }
    }

    private void act(Supplier<List<Outcome>> step) throws InterruptedException {
        acting.lockInterruptibly();
        try {
            pauseUnlessClosed(0);
            List<Outcome> outcomes = watched(step);
            outcomes.forEach(outcome ->
                    results.merge(new ExecutorFigures.Result(outcome.action(), outcome.status()), 1L, Long::sum));
            if (!outcomes.isEmpty()) {
                fault.worked();
                outcomesWaiting.release();
            }
            if (executor.takeLoanChange()
                    || outcomes.stream().anyMatch(outcome -> outcome.status() == Outcome.Status.APPLIED)) {
                poller.pollSoon();
            }
        } finally {
            acting.unlock();
        }
    }

    private List<Outcome> watched(Supplier<List<Outcome>> step) {
        try {
            return step.get();
        } catch (RuntimeException e) {
            fault.crashed(e);
            throw e;
        }
    }

    private void keepTime() {
        try {
            do {
                try {
                    act(executor::tick);
                    fault.forgetCrashAfter(FAULT_MEMORY);
                } catch (RuntimeException e) {
                    LOG.log(Level.DEBUG, "A tick failed; the next one tries again", e);
                }
            } while (!closed.await(TICK_MILLIS, TimeUnit.MILLISECONDS));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void sendOutcomes() {
        // On the bus, and not yet noted so. A full disk must not make them go out again and again.
        Set<Outcome> sent = new LinkedHashSet<>();
        try {
            while (true) {
                outcomesWaiting.drainPermits();
                List<Outcome> batch = executor.outbox().stream()
                        .filter(outcome -> !sent.contains(outcome))
                        .limit(OUTCOMES_PER_SEND)
                        .toList();
                boolean went = !batch.isEmpty()
                        && bus.send(batch.stream()
                                .map(outcome -> outcome.toMessage(cluster))
                                .toList());
                if (went) {
                    sent.addAll(batch);
                }
                if (!sent.isEmpty() && noteDelivered(List.copyOf(sent))) {
                    sent.clear();
                }
                if (!went && outcomesWaiting.tryAcquire(RETRY_MILLIS, TimeUnit.MILLISECONDS)) {
                    LOG.log(Level.TRACE, "There are outcomes to send");
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean noteDelivered(List<Outcome> outcomes) {
        try {
            executor.delivered(outcomes);
            fault.worked();
            return true;
        } catch (RuntimeException e) {
            fault.crashed(e);
            return false;
        }
    }

    private Optional<String> whyNotEnforce() {
        return Optional.ofNullable(refusal)
                .or(() -> Optional.ofNullable(poller.failure()).map(why -> "the last poll failed: " + why));
    }

    private void pauseUnlessClosed(long millis) throws InterruptedException {
        if (closed.await(millis, TimeUnit.MILLISECONDS)) {
            throw new IllegalStateException("The executor is closed");
        }
    }

    /** The names are copied into the journal and the outcome, so they need a limit. */
    private static Decision read(Message record) throws UnreadableRecordException {
        Decision decision = Decision.read(record);
        Loan loan = decision.loan();
        Stream<Subject> ofLoan = loan == null
                ? Stream.empty()
                : Stream.concat(loan.victims().stream(), Stream.of(new Subject(null, null, null, loan.node())));
        if (Stream.concat(Stream.of(decision.subject()), ofLoan)
                .flatMap(subject ->
                        Stream.of(decision.id(), subject.job(), subject.run(), subject.user(), subject.node()))
                .anyMatch(name -> name != null && name.length() > MAX_NAME_LENGTH)) {
            throw new UnreadableRecordException("its id or subject is longer than " + MAX_NAME_LENGTH + " characters");
        }
        return decision;
    }

    private static void sleep(Duration length) {
        try {
            Thread.sleep(length.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
