package io.corewarden.console.live;

import io.corewarden.bus.Message;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.json.Json;
import io.corewarden.bus.share.PoolShares;
import io.corewarden.bus.state.StateChange;
import io.corewarden.bus.usage.NodeUsage;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;

/** How things stand. One thread feeds it, and others look at its parts only from within {@link #read}. */
public final class Present {
    /** The engine repeats each pool's shares well within this. */
    public static final Duration SHARES_FRESH_FOR = PoolShares.LONGEST_GAP.multipliedBy(2);

    private static final Duration FORGET_UNLISTED_NODE = Duration.ofHours(1);

    private final ReadWriteLock lock = new ReentrantReadWriteLock();
    private final Limits limits;
    private final Listing listing;
    private final EngineNews engine;
    private final Controls controls;
    private final Bounded<Reading> readings;
    private final Bounded<PoolShares> pools;
    private Instant nextSweep = Instant.EPOCH;

    public Present(Limits limits, ListingLog log) {
        this.limits = limits;
        listing = new Listing(limits, log);
        engine = new EngineNews(limits);
        controls = new Controls(limits);
        readings = new Bounded<>(limits.nodes());
        pools = new Bounded<>(limits.others());
    }

    /** A record that has been read, as far as that takes time, and waits to be applied. */
    public interface Change {
        void apply() throws UnreadableRecordException;
    }

    /** Takes one record, which the broker took at {@code appended}. A job's usage counts once the job is listed. */
    public void accept(Message message, Instant appended) throws UnreadableRecordException {
        prepare(message, appended).apply();
    }

    /** Holds up no reader. */
    public Change prepare(Message message, Instant appended) throws UnreadableRecordException {
        Change change = switch (message.topic()) {
            case CLUSTER_STATE -> {
                Optional<StateChange> listed = StateChange.read(message);
                yield () -> listed.ifPresent(news -> listing.accept(news, appended));
            }
            case NODE_USAGE -> {
                NodeUsage usage = Json.read(message, NodeUsage.class);
                yield () -> measured(usage);
            }
            case SHARES -> {
                PoolShares shares = Json.read(message, PoolShares.class);
                yield () -> pools.set(message.key(), shares);
            }
            case ENGINE_STATE -> () -> engine.accept(message, appended);
            case CONTROL -> () -> controls.accept(message, appended);
            default -> () -> {};
        };
        return () -> {
            lock.writeLock().lock();
            try {
                change.apply();
                sweep(appended);
            } finally {
                lock.writeLock().unlock();
            }
        };
    }

    /** For applying many changes. Taking turns with readers for each would leave the feed behind. */
    public void withoutReaders(Runnable feeding) {
        lock.writeLock().lock();
        try {
            feeding.run();
        } finally {
            lock.writeLock().unlock();
        }
    }

    private void measured(NodeUsage usage) {
        Reading known = readings.get(usage.node());
        if (usage.coverage() <= 0 || (known != null && !usage.end().isAfter(known.at()))) {
            return;
        }
        Reading reading = Reading.of(usage);
        readings.set(usage.node(), reading);
        for (NodeUsage.Run run : usage.runs()) {
            if (run.coverage() > 0) {
                listing.job(run.job()).ifPresent(job -> job.measured(usage.node(), run, reading.freshUntil()));
            }
        }
    }

    /** Cloud nodes come and go under ever new names. */
    private void sweep(Instant now) {
        if (now.isAfter(nextSweep)) {
            nextSweep = now.plusSeconds(60);
            Instant old = now.minus(FORGET_UNLISTED_NODE);
            pools.removeIf(pool -> pool.time().isBefore(old));
            for (String node : List.copyOf(readings.keys())) {
                if (listing.node(node).isEmpty()
                        && reading(node).orElseThrow().at().isBefore(old)) {
                    readings.set(node, null);
                }
            }
        }
    }

    public <T> T read(Supplier<T> question) {
        lock.readLock().lock();
        try {
            return question.get();
        } finally {
            lock.readLock().unlock();
        }
    }

    public Listing listing() {
        return listing;
    }

    public EngineNews engine() {
        return engine;
    }

    public Controls controls() {
        return controls;
    }

    public Optional<Reading> reading(String canonicalName) {
        return Optional.ofNullable(readings.get(canonicalName));
    }

    public Collection<Reading> readings() {
        return readings.values();
    }

    public Collection<String> measuredNodes() {
        return readings.keys();
    }

    public List<PoolShares> pools(Instant now) {
        return pools.values().stream()
                .filter(pool -> pool.time().isAfter(now.minus(SHARES_FRESH_FOR)))
                .toList();
    }

    /** The limits, if one has been reached. */
    public Optional<Limits> limitsReached() {
        return listing.isFull() || engine.isFull() || readings.isFull() ? Optional.of(limits) : Optional.empty();
    }
}
