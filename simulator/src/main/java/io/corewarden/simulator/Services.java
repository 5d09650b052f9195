package io.corewarden.simulator;

import io.corewarden.aggregator.Store;
import io.corewarden.aggregator.node.NodeWindows;
import io.corewarden.aggregator.rollup.Piece;
import io.corewarden.aggregator.rollup.RollUps;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.engine.Engine;
import io.corewarden.engine.settings.EngineSettings;
import io.corewarden.executor.ExecutorSettings;
import io.corewarden.executor.core.Executor;
import io.corewarden.executor.journal.MemoryJournal;
import io.corewarden.executor.poll.PollPublisher;
import io.corewarden.executor.scheduler.Scheduler;
import io.corewarden.executor.scheduler.SchedulerException;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The real aggregator, engine and executor, passing the real records through a list instead of a broker. */
public final class Services {

    private static final String CLUSTER = "simulated";

    private final Clock clock;
    private final Supplier<EngineSettings> settings;
    private final List<Message> log = new ArrayList<>();
    private final boolean keepsEverything;
    private final NodeWindows windows;
    private final RollUps rollUps;
    private final PollPublisher polls;
    private final Executor executor;
    private final List<Decision> undelivered = new ArrayList<>();
    private @Nullable Engine engine;
    private @Nullable String refusal;
    private @Nullable String pollFailure;
    private boolean delayingDecisions;
    private Instant nextPoll = Instant.MIN;

    Services(Clock clock, Scheduler scheduler, Supplier<EngineSettings> settings, Setup setup) {
        ExecutorSettings executorSettings = setup.executor();
        this.clock = clock;
        this.settings = settings;
        this.keepsEverything = setup.keepsEverything();
        this.windows = new NodeWindows(setup.usage(), Store.inMemory(), Store.inMemory());
        this.rollUps = new RollUps(setup.usage(), Store.inMemory(), Store.inMemory());
        this.polls = new PollPublisher(clock, executorSettings.pollInterval());
        this.executor =
                new Executor(executorSettings, scheduler, new MemoryJournal(), clock, pause -> {}, this::whyNotEnforce);
        this.engine = new Engine(CLUSTER, clock, settings);
    }

    public void stopEngine() {
        engine = null;
    }

    /** A new engine, which knows only what the topics tell it. */
    public void startEngine() {
        Engine started = new Engine(CLUSTER, clock, settings);
        log.stream()
                .filter(message -> message.topic() == Topic.ENGINE_STATE || Engine.INPUTS.contains(message.topic()))
                .forEach(message -> read(() -> started.accept(message)));
        engine = started;
    }

    /** Why the engine has had to disable any policies. */
    public List<String> policyFailures() {
        return engine == null ? List.of() : Guarding.failuresIn(engine);
    }

    /** While true, decisions wait on the bus; polls go on. */
    public void delayDecisions(boolean delaying) {
        delayingDecisions = delaying;
    }

    /** Has the executor skip every decision that does not undo, with this reason; null lifts the refusal. */
    public void refuseToEnforce(@Nullable String reason) {
        refusal = reason;
    }

    /** Puts a record on the bus, as an agent or an operator would. */
    public void publish(Message message) {
        if (keepsEverything ? message.topic() != Topic.SAMPLES : isVerdict(message)) {
            log.add(message);
        }
        read(() -> deliver(message));
    }

    private static boolean isVerdict(Message message) {
        return message.topic() == Topic.DECISIONS || message.topic() == Topic.OUTCOMES || isRefusal(message);
    }

    static boolean isRefusal(Message message) {
        return message.topic() == Topic.ENGINE_STATE && message.key().startsWith("refusal/");
    }

    /** What has been on the bus, as far as the {@link Setup} keeps it; never samples. */
    public List<Message> log() {
        return Collections.unmodifiableList(log);
    }

    private void deliver(Message message) throws UnreadableRecordException {
        if (message.topic() == Topic.SAMPLES || message.topic() == Topic.ALLOCATIONS) {
            windows.accept(message, clock.millis()).forEach(this::publishWindow);
        } else if (message.topic() == Topic.DECISIONS) {
            undelivered.add(Decision.read(message));
        } else if (engine != null && Engine.INPUTS.contains(message.topic())) {
            engine.accept(message);
        }
    }

    private void publishWindow(NodeUsage usage) {
        publish(usage.toMessage());
        Piece.of(usage).forEach(rollUps::accept);
    }

    /** One second's work. */
    void tick() {
        if (!clock.instant().isBefore(nextPoll)) {
            poll();
            windows.closeSilent(clock.millis()).forEach(this::publishWindow);
            rollUps.closeDue(clock.millis()).forEach(this::publish);
        }
        if (engine != null) {
            engine.tick().forEach(this::publish);
        }
        if (!delayingDecisions) {
            undelivered.forEach(executor::apply);
            undelivered.clear();
        }
        executor.tick();
        List<Outcome> outcomes = executor.outbox();
        outcomes.forEach(outcome -> publish(outcome.toMessage(CLUSTER)));
        executor.delivered(outcomes);
        if (executor.takeLoanChange()) {
            nextPoll = Instant.MIN;
        }
    }

    private Optional<String> whyNotEnforce() {
        return Optional.ofNullable(refusal == null ? pollFailure : refusal);
    }

    private void poll() {
        Instant began = clock.instant();
        try {
            polls.polled(executor.poll(), began).forEach(this::publish);
            pollFailure = null;
        } catch (SchedulerException e) {
            pollFailure = "the last poll failed: " + e.getMessage();
            polls.failed(e.getMessage(), began).forEach(this::publish);
        }
        nextPoll = began.plus(polls.paceSince(began).pause());
    }

    @FunctionalInterface
    private interface Reading {
        void run() throws UnreadableRecordException;
    }

    private static void read(Reading reading) {
        try {
            reading.run();
        } catch (UnreadableRecordException e) {
            throw new IllegalStateException("one service wrote what another cannot read", e);
        }
    }
}
