package io.corewarden.simulator.campus;

import io.corewarden.simulator.SimulatedAgent;
import io.corewarden.simulator.Workload;
import io.corewarden.simulator.queue.SmallQueue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The nodes: racks of like ones, a few large ones and a cloud pool, with the faults that any such cluster has. */
final class Machines {

    static final String BATCH = "batch";
    static final String CLOUD = "cloud";

    private static final Duration SILENT_FOR = Duration.ofMinutes(8);

    private final SmallQueue queue;
    private final List<Machine> racked = new ArrayList<>();
    private final List<Machine> large = new ArrayList<>();
    private final List<Machine> cloud = new ArrayList<>();

    Machines(int count, SmallQueue queue) {
        this.queue = queue;
        add(large, "big", Math.max(1, count / 25), BATCH, 64, 1);
        add(cloud, "cloud", count * 3 / 25, CLOUD, 2, 2);
        add(racked, "node", count - large.size() - cloud.size(), BATCH, 32, 1);
        spread(1, 1).forEach(machine -> machine.online = 24);
        spread(3, 1).forEach(machine -> machine.allowed = 16);
        spread(5, 1).forEach(machine -> machine.advertised = 40);
        spread(7, 200).forEach(machine -> machine.advertised = 16);
        spread(9, 100).forEach(machine -> machine.drained = true);
        spread(11, 150)
                .forEach(machine -> machine.stray = new SimulatedAgent.Tenant(
                        "", People.CAROL, 0, new Workload("matlab", 1, 6, 2.8, false, 3L << 30)));
        all().forEach(machine -> queue.addNode(machine.listed()));
    }

    private static void add(
            List<Machine> kind, String prefix, int count, String queue, int threads, int threadsPerCore) {
        String name = prefix + "%0" + Math.max(2, String.valueOf(count).length()) + "d";
        for (int number = 1; number <= count; number++) {
            kind.add(new Machine(name.formatted(number), queue, threads, threadsPerCore));
        }
    }

    /** One racked node in {@code every}, or just one, from a place that no other fault has. */
    private List<Machine> spread(int place, int every) {
        int stride = every == 1 ? racked.size() : every;
        return IntStream.iterate(place, index -> index < racked.size(), index -> index + stride)
                .mapToObj(racked::get)
                .toList();
    }

    /** A few agents die shortly before the present. */
    void ageTo(Duration beforeNow) {
        spread(13, 120).forEach(machine -> machine.silent = beforeNow.compareTo(SILENT_FOR) <= 0);
    }

    /** Two thirds of the cloud pool restart with the cgroups hook on. */
    void enableHook() {
        for (Machine machine : cloud.subList(cloud.size() / 3, cloud.size())) {
            machine.hooked = true;
            machine.advertised = 1;
            queue.addNode(machine.listed());
        }
    }

    List<Machine> all() {
        return Stream.of(racked, large, cloud).flatMap(List::stream).toList();
    }

    int cpusIn(String queueName) {
        return all().stream()
                .filter(machine -> machine.queue.equals(queueName) && !machine.drained)
                .mapToInt(machine -> machine.advertised)
                .sum();
    }
}
