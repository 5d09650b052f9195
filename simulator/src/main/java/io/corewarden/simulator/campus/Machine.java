package io.corewarden.simulator.campus;

import io.corewarden.bus.proto.NodeSample;
import io.corewarden.bus.state.Capacity;
import io.corewarden.bus.state.Node;
import io.corewarden.simulator.SimulatedAgent;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One node: what it has, what it advertises, and what is wrong with it. */
final class Machine {

    private static final long BYTES_PER_THREAD = 4L << 30;
    private static final long HOOKS_RESERVE = 1264L << 20;

    final String name;
    final String queue;
    final int threads;
    int advertised;
    int online;
    int allowed;
    boolean hooked;
    boolean drained;
    boolean silent;
    SimulatedAgent.@Nullable Tenant stray;

    private final int threadsPerCore;

    Machine(String name, String queue, int threads, int threadsPerCore) {
        this.name = name;
        this.queue = queue;
        this.threads = threads;
        this.threadsPerCore = threadsPerCore;
        this.advertised = threads;
        this.online = threads;
        this.allowed = threads;
    }

    Node listed() {
        Capacity capacity = new Capacity(
                Capacity.PBS,
                threads,
                0,
                threads * BYTES_PER_THREAD - (hooked ? HOOKS_RESERVE : 0),
                hooked ? List.of(Capacity.Sign.SET_BY_NODE) : List.of());
        return new Node(
                name, advertised, !drained, List.of(queue), List.of(), queue.equals(Machines.CLOUD), null, capacity);
    }

    Optional<NodeSample> sample(Instant end, Duration interval, List<SimulatedAgent.Tenant> jobs) {
        if (silent) {
            return Optional.empty();
        }
        List<SimulatedAgent.Tenant> tenants =
                Stream.concat(jobs.stream(), Stream.ofNullable(stray)).toList();
        NodeSample.Builder sample = new SimulatedAgent(name, Math.min(online, allowed), 1, threads * BYTES_PER_THREAD)
                .sample(end, interval, tenants).toBuilder();
        sample.getTopologyBuilder()
                .setPresentThreads(threads)
                .setOnlineThreads(online)
                .setAllowedThreads(Math.min(online, allowed))
                .setCores(online / threadsPerCore);
        return Optional.of(sample.build());
    }
}
