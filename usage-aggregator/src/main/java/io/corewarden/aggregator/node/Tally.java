package io.corewarden.aggregator.node;

import static io.corewarden.aggregator.Figures.rounded;

import io.corewarden.bus.usage.NodeUsage;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What some processes did in some time. CPU is in seconds.
 *
 * @param millis how long they were measured
 * @param programs the ones with most demand
 */
public record Tally(long millis, double used, double demand, long peakKib, List<Program> programs) {

    static final Tally NONE = new Tally(0, 0, 0, 0, List.of());

    /** More than are published, so that a program that starts mid-window can still rise to the top. */
    private static final int KEPT = 5;

    private static final int PUBLISHED = 3;

    /** The active processes that share a name. */
    public record Program(String name, int pid, int processes, int threads, double used, double demand) {

        /** With another process of the same sample. Add the busiest first: its pid is kept. */
        Program beside(Program other) {
            return with(other, pid, processes + other.processes);
        }

        private Program followedBy(Program later) {
            return with(later, later.pid, Math.max(processes, later.processes));
        }

        private Program with(Program other, int busiest, int count) {
            return new Program(
                    name, busiest, count, Math.max(threads, other.threads), used + other.used, demand + other.demand);
        }

        private Program times(double part) {
            return new Program(name, pid, processes, threads, used * part, demand * part);
        }
    }

    public Tally {
        programs = programs.stream()
                .sorted(Comparator.comparingDouble(Program::demand).reversed().thenComparing(Program::name))
                .limit(KEPT)
                .toList();
    }

    /** The share of this that falls in {@code part} of its milliseconds. */
    Tally slice(long part) {
        if (part == millis) {
            return this;
        }
        double share = (double) part / millis;
        return new Tally(
                part,
                used * share,
                demand * share,
                peakKib,
                programs.stream().map(program -> program.times(share)).toList());
    }

    /** The same processes, later. */
    Tally followedBy(Tally later) {
        return with(later, millis + later.millis, Math.max(peakKib, later.peakKib));
    }

    /** Other processes, in the same time. */
    Tally beside(Tally other) {
        return with(other, Math.max(millis, other.millis), peakKib + other.peakKib);
    }

    private Tally with(Tally other, long measured, long peak) {
        Map<String, Program> byName = new HashMap<>();
        Stream.concat(programs.stream(), other.programs.stream())
                .forEach(program -> byName.merge(program.name(), program, Program::followedBy));
        return new Tally(measured, used + other.used, demand + other.demand, peak, List.copyOf(byName.values()));
    }

    Tally withoutPrograms() {
        return new Tally(millis, used, demand, peakKib, List.of());
    }

    List<NodeUsage.Program> topProcesses(long overMillis) {
        return programs.stream()
                .limit(PUBLISHED)
                .map(program -> new NodeUsage.Program(
                        program.name(),
                        program.pid(),
                        program.processes(),
                        program.threads(),
                        cpus(program.used(), overMillis),
                        cpus(program.demand(), overMillis)))
                .toList();
    }

    /** CPU-seconds as a mean number of CPUs. */
    static double cpus(double seconds, long overMillis) {
        return overMillis == 0 ? 0 : rounded(seconds * 1000 / overMillis);
    }
}
