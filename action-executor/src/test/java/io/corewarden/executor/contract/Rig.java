package io.corewarden.executor.contract;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.Job;
import io.corewarden.executor.Decisions;
import io.corewarden.executor.ExecutorSettings;
import io.corewarden.executor.FakeClock;
import io.corewarden.executor.core.Executor;
import io.corewarden.executor.journal.MemoryJournal;
import io.corewarden.executor.scheduler.Scheduler;
import io.corewarden.executor.scheduler.SchedulerException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.awaitility.Awaitility;

/** The executor on a real adapter, with an empty journal. Only its own clock is fake, so no test waits for an end. */
public final class Rig {

    public final FakeClock clock = new FakeClock();
    public final Decisions decide = new Decisions(clock);
    public final Executor executor;

    private final Scheduler adapter;
    private final Duration pause;

    public Rig(Scheduler adapter, Duration pause) {
        this.adapter = adapter;
        this.pause = pause;
        this.executor = new Executor(ExecutorSettings.defaults(), adapter, new MemoryJournal(), clock, clock::advance);
    }

    /** For an hour. */
    public Outcome suspend(String id) throws SchedulerException {
        return outcomeOf(decide.toSuspend(subject(id), Duration.ofHours(1)));
    }

    public Outcome drain(String node) {
        return outcomeOf(decide.saying(Action.DRAIN_NODE, new Subject(null, null, null, node), "\"x\" State=RESUME"));
    }

    public Outcome act(Action action, String id) throws SchedulerException {
        return outcomeOf(decide.to(action, subject(id)));
    }

    public Outcome outcomeOf(Decision decision) {
        executor.apply(decision);
        until(() -> {
            if (outcome(decision).isEmpty()) {
                after(Duration.ofSeconds(1));
            }
            return outcome(decision).isPresent();
        });
        return outcome(decision).orElseThrow();
    }

    public List<Outcome> after(Duration length) {
        clock.advance(length);
        return executor.tick();
    }

    /** Lets the executor work meanwhile. */
    public void runUntil(Callable<Boolean> condition) {
        until(() -> {
            after(Duration.ofSeconds(10));
            return condition.call();
        });
    }

    public void until(Callable<Boolean> condition) {
        Awaitility.await()
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(pause)
                .atMost(Duration.ofMinutes(2))
                .until(condition);
    }

    public Job job(String id) throws SchedulerException {
        return adapter.findJob(id).orElseThrow().job();
    }

    public Subject subject(String id) throws SchedulerException {
        Job job = job(id);
        return new Subject(id, job.run() == null ? null : job.run().id(), job.user(), null);
    }

    private Optional<Outcome> outcome(Decision decision) {
        return executor.outbox().stream()
                .filter(outcome -> outcome.decision().equals(decision.id()))
                .findFirst();
    }
}
