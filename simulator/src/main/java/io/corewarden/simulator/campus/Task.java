package io.corewarden.simulator.campus;

import io.corewarden.simulator.Workload;
import java.time.Duration;
import java.time.Instant;
import java.util.Random;

/** What a job does, which its scheduler does not know. */
final class Task {

    final String user;
    final int cpus;
    Duration left;
    boolean started;

    /** Until when it runs twice as many ranks as it has CPUs. */
    Instant greedyUntil = Instant.MIN;

    private final String program;
    private final double efficiency;
    private final long memoryBytes;
    private final double phase;

    Task(String user, String program, int cpus, Duration length, Random random) {
        this.user = user;
        this.program = program;
        this.cpus = cpus;
        this.left = length;
        this.efficiency = random.nextInt(12) == 0 ? 0.1 + 0.3 * random.nextDouble() : 0.8 + 0.2 * random.nextDouble();
        this.memoryBytes = cpus * ((200L + random.nextInt(1200)) << 20);
        this.phase = 2 * Math.PI * random.nextDouble();
    }

    Workload at(Instant time) {
        if (time.isBefore(greedyUntil)) {
            return new Workload(program, 2 * cpus, 1, 2 * cpus, false, memoryBytes);
        }
        double swell = 0.95 + 0.05 * Math.sin(phase + time.getEpochSecond() / 90.0);
        return new Workload(program, 1, cpus, cpus * efficiency * swell, true, memoryBytes);
    }
}
