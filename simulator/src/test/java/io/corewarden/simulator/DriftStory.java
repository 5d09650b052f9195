package io.corewarden.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.state.Capacity;
import io.corewarden.bus.state.Capacity.Sign;
import io.corewarden.bus.state.Node;
import io.corewarden.bus.usage.NodeUsage;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A cluster whose nodes' figures a test sets by hand, both the scheduler's and the agents'. */
final class DriftStory {

    static final long MIB = 1 << 20;

    final SimulatedCluster cluster;
    double coverage = 1;
    private final Map<String, NodeUsage.Hardware> agents = new HashMap<>();

    /** Takes the inside of {@code policies.capacity}. */
    DriftStory(String settings) {
        this(settings, "");
    }

    DriftStory(String settings, String otherSections) {
        cluster = new SimulatedCluster("policies: {capacity: {" + settings + "}}\n" + otherSections);
    }

    /** The story's node as it boots. */
    void healthy(String name) {
        pbs(name, 2, 2, 8192);
    }

    /** The same, once the cgroups hook has had its say. */
    void shrunk(String name) {
        pbs(name, 1, 2, 6928, Sign.SET_BY_NODE);
    }

    void pbs(String name, int ncpus, int pcpus, long mebibytes, Sign... signs) {
        list(name, ncpus, false, new Capacity(Capacity.PBS, pcpus, 0, mebibytes * MIB, List.of(signs)));
    }

    void gridEngine(String name, int slots, int threads, int cores) {
        list(name, slots, false, new Capacity(Capacity.GRID_ENGINE, threads, cores, 8192 * MIB, List.of()));
    }

    void slurm(String name, int cpus, int threads, int cores, Sign... signs) {
        list(name, cpus, false, slurmConf(threads, cores, signs));
    }

    static Capacity slurmConf(int threads, int cores, Sign... signs) {
        List<Sign> all = new ArrayList<>(List.of(Sign.TYPED_IN, Sign.NOT_SETTABLE));
        all.addAll(List.of(signs));
        return new Capacity(Capacity.SLURM, threads, cores, 8192 * MIB, all);
    }

    void list(String name, int cpus, boolean elastic, Capacity capacity) {
        cluster.queue().addNode(new Node(name, cpus, true, List.of("batch"), List.of(), elastic, null, capacity));
    }

    void agent(String node, int present, int online, int allowed, int cores) {
        agents.put(node, new NodeUsage.Hardware(online, present, cores, 1, 8192 * MIB, 4096 * MIB, allowed));
    }

    void silence(String node) {
        agents.remove(node);
    }

    void minutes(int count) {
        Duration window = Duration.ofSeconds(15);
        for (int i = 0; i < count * 4; i++) {
            Instant end = cluster.now();
            agents.forEach((node, hardware) -> cluster.services()
                    .publish(new NodeUsage(node, end.minus(window), end, coverage, hardware, List.of(), 0, 0, List.of())
                            .toMessage()));
            cluster.advance(window);
        }
    }

    /** Such as {@code notify cores-counted}. */
    List<String> steps() {
        return cluster.decisions().stream()
                .map(decision -> decision.action().label() + " " + decision.code())
                .toList();
    }

    Decision only() {
        assertThat(cluster.decisions()).hasSize(1);
        return cluster.decisions().get(0);
    }

    int cpus(String name) {
        return cluster.queue().listing().nodes().stream()
                .filter(node -> node.name().equals(name))
                .findFirst()
                .orElseThrow()
                .cpus();
    }
}
