package io.corewarden.simulator.faults;

import io.corewarden.aggregator.AggregatorSettings;
import io.corewarden.aggregator.node.Grants;
import io.corewarden.aggregator.node.NodeState;
import io.corewarden.aggregator.node.NodeWindows;
import io.corewarden.aggregator.rollup.DecayedTotal;
import io.corewarden.aggregator.rollup.Piece;
import io.corewarden.aggregator.rollup.RollUps;
import io.corewarden.aggregator.streams.Stored;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.usage.NodeUsage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The aggregator as Streams runs it: state, results and offset are committed together, and a crash goes back to there. */
final class AggregatorProcess {

    static final long WINDOW_MILLIS = AggregatorSettings.DEFAULTS.window().toMillis();

    /** Windows reach the engine as objects: their JSON would be a fifth of a seed's cost. */
    private static final Message WINDOW = Message.tombstone(Topic.NODE_USAGE, "");

    private final World world;
    private final CommittedStore<NodeState> nodes = new CommittedStore<>(Stored.NODE);
    private final CommittedStore<Grants> grants = new CommittedStore<>(Stored.GRANTS);
    private final CommittedStore<Piece> pieces = new CommittedStore<>(Stored.PIECE);
    private final CommittedStore<DecayedTotal> totals = new CommittedStore<>(Stored.TOTAL);
    private final List<CommittedStore<?>> stores = List.of(nodes, grants, pieces, totals);
    private final List<NodeUsage> closed = new ArrayList<>();
    private final List<Message> rolledUp = new ArrayList<>();
    private NodeWindows windows;
    private RollUps rollUps;
    private int committed;
    private long downUntil;

    AggregatorProcess(World world) {
        this.world = world;
        start();
    }

    void step() {
        if (world.now() < downUntil || world.broker.isAway()) {
            return;
        }
        List<Broker.Stored> input = world.broker.read(Topic.SAMPLES);
        for (int offset = committed; offset < input.size(); offset++) {
            Broker.Stored record = input.get(offset);
            publish(Broker.surely(() -> windows.accept(record.message(), record.stamp())));
            if (offset > 0
                    && record.stamp() / WINDOW_MILLIS != input.get(offset - 1).stamp() / WINDOW_MILLIS) {
                punctuate(record.stamp());
            }
            if (world.weather.strikes(Fault.AGGREGATOR_CRASHES, "")) {
                stores.forEach(CommittedStore::rollBack);
                start();
                downUntil = world.now() + world.downtime();
                return;
            }
        }
        committed = input.size();
        commit();
    }

    void calmDown() {
        downUntil = 0;
    }

    /** Closes all that is still open, however wrong the clock was that opened it. */
    void finish() {
        step();
        punctuate(world.brokerClock.millis() + Duration.ofDays(1).toMillis());
        commit();
    }

    private void start() {
        closed.clear();
        rolledUp.clear();
        windows = new NodeWindows(AggregatorSettings.DEFAULTS, nodes, grants);
        rollUps = new RollUps(AggregatorSettings.DEFAULTS, pieces, totals);
    }

    private void punctuate(long stamp) {
        publish(windows.closeSilent(stamp));
        rolledUp.addAll(rollUps.closeDue(stamp));
    }

    private void publish(List<NodeUsage> usages) {
        for (NodeUsage usage : usages) {
            closed.add(usage);
            Piece.of(usage).forEach(rollUps::accept);
        }
    }

    private void commit() {
        stores.forEach(CommittedStore::commit);
        for (NodeUsage usage : closed) {
            world.broker.write(WINDOW, usage);
            world.usage.published(usage);
        }
        rolledUp.forEach(world.broker::write);
        closed.clear();
        rolledUp.clear();
    }
}
