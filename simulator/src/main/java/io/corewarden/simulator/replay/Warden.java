package io.corewarden.simulator.replay;

import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.engine.Engine;
import io.corewarden.engine.settings.EngineSettings;
import io.corewarden.executor.ExecutorSettings;
import io.corewarden.executor.core.Executor;
import io.corewarden.executor.journal.MemoryJournal;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.simulator.Guarding;
import io.corewarden.simulator.result.Deed;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;

/** The real engine and executor, beside the model's queue and on its clock. Both act right after each poll. */
final class Warden {

    private final UsageQueue queue;
    private final Agenda agenda;
    private final Engine engine;
    private final Executor executor;
    private final Feed feed;
    private final Deeds deeds;

    /** The executor names a time only for loans, and must also end a ladder's suspensions. */
    private final boolean hasLadders;

    Warden(UsageQueue queue, Agenda agenda, Scenario scenario) {
        InstantSource time = () -> Instant.ofEpochSecond(queue.now());
        Clock clock = time.withZone(ZoneOffset.UTC);
        EngineSettings settings = Guarding.patient(scenario.engine());
        this.queue = queue;
        this.agenda = agenda;
        this.engine = new Engine("replay", clock, () -> settings);
        this.executor = new Executor(
                ExecutorSettings.defaults(), new ModelScheduler(queue), new MemoryJournal(), clock, pause -> {});
        this.feed = new Feed(engine, queue, scenario);
        this.hasLadders = !scenario.ownPolicies().isEmpty();
        this.deeds = new Deeds(scenario.ownPolicies());
    }

    /** With {@code listAll} the executor reads the whole queue, which it needs only when a loan's job has ended. */
    void poll(boolean listAll) {
        long now = queue.now();
        feed.poll(executor.openLoans());
        List<Decision> decisions = engine.decide();
        engine.standingDown().ifPresent(why -> {
            throw new IllegalStateException("the engine stood down in a replay: " + why);
        });
        if (listAll) {
            list();
        }
        for (Decision decision : decisions) {
            executor.apply(decision);
            agenda.decided(decision, now);
            deeds.decided(decision);
        }
        if (hasLadders || executor.nextDue().isPresent()) {
            executor.tick();
        }
        List<Outcome> outcomes = executor.outbox();
        for (Outcome outcome : outcomes) {
            engine.accept(outcome);
            agenda.answered(outcome, now);
            deeds.answered(outcome);
        }
        executor.delivered(outcomes);
        if (executor.takeLoanChange() || executor.nextDue().isPresent()) {
            agenda.loanMoved(now);
        }
    }

    List<Deed> deeds() {
        return deeds.all();
    }

    List<String> failures() {
        return Guarding.failuresIn(engine);
    }

    private void list() {
        try {
            executor.poll();
        } catch (SchedulerException e) {
            throw new IllegalStateException("the model's polls do not fail", e);
        }
    }
}
