package io.corewarden.engine;

import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.engine.EngineStatus;
import io.corewarden.bus.state.StateChange;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.bus.usage.UserUsage;
import io.corewarden.engine.finding.Span;
import io.corewarden.engine.plugin.Fault;
import io.corewarden.engine.proposal.Inbox;
import io.corewarden.engine.settings.EngineSettings;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides. Feed it the records of {@link #INPUTS} and tick it about once a second, on one thread at a time.
 * A new engine must first be given what the last one wrote to engine-state; it then carries on where that
 * one stopped.
 */
public final class Engine {

    public static final Set<Topic> INPUTS = Set.copyOf(
            EnumSet.of(Topic.NODE_USAGE, Topic.USER_USAGE, Topic.CLUSTER_STATE, Topic.OUTCOMES, Topic.CONTROL));

    private static final Logger LOG = System.getLogger(Engine.class.getName());

    private final String cluster;
    private final Clock clock;
    private final Supplier<EngineSettings> settings;
    private final Knowledge knowledge;
    private final LaterRecords later = new LaterRecords();
    private volatile @Nullable EngineStatus status;
    private @Nullable Instant lastTick;
    private @Nullable Instant unbrokenSince;
    private volatile @Nullable String standingDown = "starting";

    /** The settings are asked for on every tick, so that a reload needs no restart. */
    public Engine(String cluster, Clock clock, Supplier<EngineSettings> settings) {
        this.cluster = cluster;
        this.clock = clock;
        this.settings = settings;
        this.knowledge = new Knowledge(cluster);
    }

    public void accept(Message message) throws UnreadableRecordException {
        later.watch(message);
        knowledge.accept(message);
    }

    /** Takes a record as it is, for a simulation that has no bus. So do the other overloads. */
    public void accept(StateChange change) {
        knowledge.scheduler.accept(change);
    }

    public void accept(NodeUsage usage) {
        knowledge.accept(usage);
    }

    public void accept(UserUsage usage) {
        knowledge.measurements.accept(usage);
    }

    public void accept(Outcome outcome) {
        knowledge.remember(outcome);
    }

    /** Where proposals go. It says how many it has room for, and at which offset their topic is to be read. */
    public Inbox proposals() {
        return knowledge.proposals;
    }

    /** The decisions of this moment and the changes of state behind them. Write all of them, or none. */
    public List<Message> tick() {
        Optional<String> objection = later.objection();
        if (objection.isPresent()) {
            noteStanding(objection.get());
            return List.of();
        }
        Tick.Result result = judge(true);
        List<Message> out = new ArrayList<>();
        result.decisions().forEach(decision -> out.add(decision.toMessage(cluster)));
        knowledge.drainChangesTo(out);
        knowledge.bulletin.due(result.status()).ifPresent(out::add);
        return out;
    }

    /** A tick that writes no state, for a simulation in which the engine never restarts. */
    public List<Decision> decide() {
        List<Decision> decisions = judge(false).decisions();
        knowledge.discardChanges();
        return decisions;
    }

    private Tick.Result judge(boolean published) {
        Instant now = clock.instant().truncatedTo(ChronoUnit.MILLIS);
        EngineSettings current = settings.get();
        Instant since = watchedSince(now, current.rails().staleAfter());
        if (unbrokenSince == null || standingDown != null || !since.equals(lastTick)) {
            unbrokenSince = now;
        }
        Tick tick = new Tick(knowledge, current, new Span(since, now), unbrokenSince, published);
        lastTick = now;
        Tick.Result result = tick.run();
        noteStanding(tick.restraint().orElse(null));
        status = result.status();
        return result;
    }

    /** Why a plugin or a rule is disabled, if it is. */
    public Optional<Fault> fault(String policy) {
        return knowledge.guards.fault(policy);
    }

    /** Why the last tick could decide nothing but to undo, if that is so. */
    public Optional<String> standingDown() {
        return Optional.ofNullable(standingDown);
    }

    /** As of the last tick. Any thread may ask. */
    public Optional<EngineStatus> status() {
        return Optional.ofNullable(status);
    }

    /** The last tick, unless the gap since then was downtime. */
    private Instant watchedSince(Instant now, Duration longestGap) {
        return lastTick == null
                        || lastTick.isAfter(now)
                        || lastTick.plus(longestGap).isBefore(now)
                ? now
                : lastTick;
    }

    private void noteStanding(@Nullable String reason) {
        if (!Objects.equals(reason, standingDown)) {
            LOG.log(Level.INFO, reason == null ? "The engine is judging." : "The engine stands down: " + reason);
        }
        standingDown = reason;
    }
}
