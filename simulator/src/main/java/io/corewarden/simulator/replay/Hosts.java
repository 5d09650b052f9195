package io.corewarden.simulator.replay;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The hosts, and where a job goes among them. */
final class Hosts {

    final int cpusEach;
    final List<Host> all = new ArrayList<>();
    private final Map<String, Host> byName = new LinkedHashMap<>();

    Hosts(int count, int cpusEach) {
        this.cpusEach = cpusEach;
        for (int number = 1; number <= count; number++) {
            Host host = new Host("simulated" + number, cpusEach);
            all.add(host);
            byName.put(host.name, host);
        }
    }

    Optional<Host> named(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    int free() {
        int free = 0;
        for (Host host : all) {
            free += host.free;
        }
        return free;
    }

    int mostFreeOnOne() {
        int most = 0;
        for (Host host : all) {
            most = Math.max(most, host.free);
        }
        return most;
    }

    /** Packs jobs tightly, which keeps whole hosts free and so is the queue's best defence against starving. */
    void place(ModelJob job) {
        if (job.cpus() <= cpusEach) {
            grant(job, fullestWithRoomFor(job.cpus()), job.cpus());
            return;
        }
        List<Host> emptiestFirst = new ArrayList<>(all);
        emptiestFirst.sort(Comparator.comparingInt(host -> -host.free));
        int needed = job.cpus();
        for (int at = 0; needed > 0; at++) {
            Host host = emptiestFirst.get(at);
            int taken = Math.min(needed, host.free);
            grant(job, host, taken);
            needed -= taken;
        }
    }

    /** What is behind a fence stays there. */
    void release(ModelJob job) {
        job.placements.forEach((host, cpus) -> {
            if (job.fence == null || !job.fence.host.equals(host)) {
                host.free += cpus;
            }
        });
    }

    private Host fullestWithRoomFor(int cpus) {
        Host fullest = null;
        for (Host host : all) {
            if (host.free >= cpus && (fullest == null || host.free < fullest.free)) {
                fullest = host;
            }
        }
        if (fullest == null) {
            throw new IllegalStateException("no host has " + cpus + " free CPUs");
        }
        return fullest;
    }

    private static void grant(ModelJob job, Host host, int cpus) {
        host.free -= cpus;
        job.placements.put(host, cpus);
    }
}
