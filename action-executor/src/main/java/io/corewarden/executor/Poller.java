package io.corewarden.executor;

import io.corewarden.bus.Message;
import io.corewarden.executor.ExecutorFigures.Polls;
import io.corewarden.executor.poll.Pace;
import io.corewarden.executor.poll.PollPublisher;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.executor.scheduler.SchedulerException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Polls and publishes until its thread is interrupted. */
final class Poller implements Runnable {

    private static final Logger LOG = System.getLogger(ExecutorRuntime.class.getName());
    private static final int MAX_PROBLEMS = 20;

    @FunctionalInterface
    interface Source {
        Listing poll() throws SchedulerException;
    }

    private final Source source;
    private final BusLink bus;
    private final Clock clock;
    private final PollPublisher publisher;
    private final Rhythm rhythm;
    private final Trouble trouble = new Trouble("Polling the scheduler");
    private final Semaphore wanted = new Semaphore(0);
    private final AtomicBoolean repeatsAll = new AtomicBoolean();
    private volatile @Nullable Instant lastGoodPoll;
    private volatile Polls polls = Polls.NONE;
    private volatile List<String> problems = List.of();

    Poller(Source source, BusLink bus, Clock clock, Duration interval) {
        this.source = source;
        this.bus = bus;
        this.clock = clock;
        this.publisher = new PollPublisher(clock, interval);
        this.rhythm = new Rhythm(interval);
    }

    @Override
    public void run() {
        try {
            while (true) {
                wanted.drainPermits();
                Pace pace = poll();
                TimeUnit.NANOSECONDS.sleep(Math.max(1, pace.pauseAfterAction().toNanos()));
                if (wanted.tryAcquire(
                        pace.pause().minus(pace.pauseAfterAction()).toNanos(), TimeUnit.NANOSECONDS)) {
                    LOG.log(Level.DEBUG, "Polling early");
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Has the next poll written whole. */
    void repeatAll() {
        repeatsAll.set(true);
        pollSoon();
    }

    void pollSoon() {
        wanted.release();
    }

    @Nullable
    Instant lastGoodPoll() {
        return lastGoodPoll;
    }

    @Nullable
    String failure() {
        return trouble.cause();
    }

    Polls polls() {
        return polls;
    }

    List<String> problems() {
        return problems;
    }

    private Pace poll() throws InterruptedException {
        Instant began = clock.instant();
        if (repeatsAll.getAndSet(false)) {
            publisher.beginGeneration();
        }
        List<Message> messages;
        try {
            messages = publisher.polled(source.poll(), began);
            report(publisher.problems());
            lastGoodPoll = began;
            trouble.worked();
        } catch (SchedulerException e) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            trouble.failed(e.getMessage());
            messages = publisher.failed(e.getMessage(), began);
        } catch (RuntimeException e) {
            trouble.crashed(e);
            messages = publisher.failed(e.toString(), began);
        }
        boolean worked = trouble.cause() == null;
        Duration took = publisher.paceSince(began).lastPollTook();
        polls = polls.plus(worked, took);
        if (!bus.send(messages)) {
            publisher.writeFailed();
        }
        return rhythm.after(worked, took);
    }

    private void report(List<String> found) {
        Set<String> known = new HashSet<>(problems);
        problems = found.stream().limit(MAX_PROBLEMS).toList();
        problems.stream()
                .filter(problem -> !known.contains(problem))
                .forEach(problem -> LOG.log(Level.WARNING, problem));
    }
}
