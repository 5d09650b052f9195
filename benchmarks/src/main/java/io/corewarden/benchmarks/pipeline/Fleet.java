package io.corewarden.benchmarks.pipeline;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.proto.NodeSample;
import io.corewarden.bus.sample.SampleKey;
import io.corewarden.bus.sample.Samples;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A cluster's agents, on one thread. Each has a connection of its own, and signs with a key of its own. */
final class Fleet {

    private final Cluster cluster;
    private final BusAddress bus;
    private final List<SampleKey> keys;
    private final List<Line> lines = new ArrayList<>();

    Fleet(Cluster cluster, BusAddress bus, List<SampleKey> keys) throws Exception {
        this.cluster = cluster;
        this.bus = bus;
        this.keys = keys;
        Dialler dialler = new Dialler(bus);
        // One after another, each resumes the last one's TLS session, which halves the time before the run.
        for (int node = 0; node < cluster.nodes(); node++) {
            lines.add(dialler.dial());
        }
    }

    /** Sends each sample when it is due. After a delay it catches up, so nothing is spared the server. */
    void send(long firstRound, long rounds, Culprits culprits) throws IOException {
        for (long round = firstRound; round < firstRound + rounds; round++) {
            for (int node = 0; node < cluster.nodes(); node++) {
                long due = cluster.dueMillis(node, round);
                NodeSample sample = cluster.sample(node, round, slot -> culprits.isGreedy(slot, due));
                Waiting.untilMillis(due);
                Line line = lines.get(node);
                line.awaitAnswers(0);
                long now = System.currentTimeMillis();
                line.send(
                        keys.get(node)
                                .record(
                                        bus.cluster(),
                                        Samples.message(held(sample, now - due)),
                                        Installation.PARTITIONS,
                                        now),
                        now);
            }
        }
        for (Line line : lines) {
            line.awaitAnswers(0);
        }
    }

    private static NodeSample held(NodeSample sample, long millis) {
        return sample.toBuilder().setHeldMillis((int) millis).build();
    }
}
