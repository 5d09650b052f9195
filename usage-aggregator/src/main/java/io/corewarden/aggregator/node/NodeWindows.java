package io.corewarden.aggregator.node;

import io.corewarden.aggregator.AggregatorSettings;
import io.corewarden.aggregator.Store;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.json.Json;
import io.corewarden.bus.proto.NodeSample;
import io.corewarden.bus.sample.Samples;
import io.corewarden.bus.state.Allocation;
import io.corewarden.bus.text.NodeNames;
import io.corewarden.bus.usage.NodeUsage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Samples and allocations in, closed windows out. A node's window is closed by that node's next sample, so
 * no other node's clock or delay can cut it short. A sample that spans a boundary is shared out by time.
 */
public final class NodeWindows {

    /** After this long without a sample, a node's last window is published as it is. */
    public static final Duration SILENCE = Duration.ofMinutes(1);

    private static final long FORGET_MILLIS = Duration.ofDays(2).toMillis();
    private static final int MAX_ALLOCATION_BYTES = Topic.MAX_RECORD_BYTES / 4;

    private final AggregatorSettings settings;
    private final Store<NodeState> nodes;
    private final Store<Grants> grants;

    public NodeWindows(AggregatorSettings settings, Store<NodeState> nodes, Store<Grants> grants) {
        this.settings = settings;
        this.nodes = nodes;
        this.grants = grants;
    }

    /** Takes a sample or an allocation that the broker stamped {@code brokerMillis}; gives the windows it closed. */
    public List<NodeUsage> accept(Message message, long brokerMillis) throws UnreadableRecordException {
        if (message.topic() == Topic.SAMPLES) {
            return measure(message.key(), Samples.read(message), brokerMillis);
        }
        grants.put(message.key(), grantsOn(message.key()).after(allocation(message), brokerMillis));
        return List.of();
    }

    private static Allocation allocation(Message message) throws UnreadableRecordException {
        if (message.value() != null && message.value().length > MAX_ALLOCATION_BYTES) {
            throw new UnreadableRecordException("one node's allocation is larger than 256 KiB");
        }
        Allocation allocation = Json.read(message, Allocation.class);
        if (!message.key().equals(NodeNames.canonical(allocation.node()))) {
            throw new UnreadableRecordException("an allocation's key is not its node's name");
        }
        if (allocation.grants().stream().anyMatch(grant -> grant.cpus() < 1)) {
            throw new UnreadableRecordException("an allocation grants a run no CPU");
        }
        return allocation;
    }

    private List<NodeUsage> measure(String node, NodeSample sample, long brokerMillis) {
        Optional<NodeState> before = nodes.get(node);
        Optional<SampleClock> placed =
                SampleClock.place(before.map(NodeState::clock).orElse(null), sample, brokerMillis);
        if (placed.isEmpty()) {
            return List.of();
        }
        SampleClock clock = placed.get();
        List<Entry> entries = Entry.of(sample, clock.endMillis());
        NodeUsage.Hardware hardware = hardware(sample);
        long length = settings.window().toMillis();

        List<NodeUsage> closed = new ArrayList<>();
        List<Unconfirmed> unconfirmed = before.map(NodeState::unconfirmed).orElse(List.of());
        Window window =
                before.map(NodeState::window).orElseGet(() -> Window.around(clock.startMillis(), length, hardware));
        long time = clock.startMillis();
        while (true) {
            // What is a little late joins the open window; only a clock that was set back reopens the past.
            if (time >= window.endMillis() || time < window.startMillis() - SampleClock.JUMP_MILLIS) {
                unconfirmed = close(node, window, unconfirmed, closed);
                window = Window.around(time, length, hardware);
            }
            if (time == clock.endMillis()) {
                break;
            }
            long part = Math.min(clock.endMillis(), window.endMillis()) - time;
            window = window.plus(entries, part, hardware);
            time += part;
        }
        nodes.put(node, new NodeState(clock, window, unconfirmed));
        return closed;
    }

    /** Gives the last windows of nodes that have fallen silent, and forgets nodes that are long gone. */
    public List<NodeUsage> closeSilent(long brokerMillis) {
        List<NodeUsage> closed = new ArrayList<>();
        nodes.forEach((node, state) -> {
            Window window = state.window();
            if (window != null && brokerMillis - window.endMillis() >= SILENCE.toMillis()) {
                nodes.put(node, new NodeState(state.clock(), null, close(node, window, state.unconfirmed(), closed)));
            } else if (brokerMillis - state.clock().endMillis() > FORGET_MILLIS) {
                nodes.delete(node);
            }
        });
        grants.forEach((node, granted) -> {
            if (brokerMillis - granted.polledMillis() > FORGET_MILLIS) {
                grants.delete(node);
            }
        });
        return closed;
    }

    private List<Unconfirmed> close(String node, Window window, List<Unconfirmed> carried, List<NodeUsage> closed) {
        if (window.millis() == 0) {
            return carried;
        }
        Closing closing = new Closing(window, grantsOn(node), carried);
        closed.add(closing.usage(node, settings.count()));
        return closing.unconfirmed();
    }

    private Grants grantsOn(String node) {
        return grants.get(node).orElse(Grants.UNKNOWN);
    }

    private static NodeUsage.Hardware hardware(NodeSample sample) {
        return new NodeUsage.Hardware(
                sample.getTopology().getOnlineThreads(),
                sample.getTopology().getPresentThreads(),
                sample.getTopology().getCores(),
                sample.getTopology().getSockets(),
                sample.getMemoryTotalKib() * 1024,
                sample.getMemoryAvailableKib() * 1024,
                sample.getTopology().getAllowedThreads());
    }
}
