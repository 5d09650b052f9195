package io.corewarden.aggregator.node;

import static io.corewarden.aggregator.Figures.rounded;

import io.corewarden.bus.usage.NodeUsage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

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

    private static final Comparator<Program> MOST_DEMAND_FIRST =
            Comparator.comparingDouble(Program::demand).reversed().thenComparing(Program::name);

    /** The active processes that share a name. */
    public record Program(String name, int pid, int processes, int threads, double used, double demand) {

        private Program followedBy(Program later) {
            return new Program(
                    name,
                    later.pid,
                    Math.max(processes, later.processes),
                    Math.max(threads, later.threads),
                    used + later.used,
                    demand + later.demand);
        }

        private Program times(double part) {
            return new Program(name, pid, processes, threads, used * part, demand * part);
        }
    }

    public Tally {
        Program[] ranked = programs.toArray(new Program[0]);
        Arrays.sort(ranked, MOST_DEMAND_FIRST);
        programs = List.of(ranked.length > KEPT ? Arrays.copyOf(ranked, KEPT) : ranked);
    }

    /** The share of this that falls in {@code part} of its milliseconds. */
    Tally slice(long part) {
        if (part == millis) {
            return this;
        }
        double share = (double) part / millis;
        List<Program> sliced = new ArrayList<>(programs);
        sliced.replaceAll(program -> program.times(share));
        return new Tally(part, used * share, demand * share, peakKib, sliced);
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
        List<Program> both = new ArrayList<>(programs);
        for (Program later : other.programs) {
            int known = indexOf(later.name());
            if (known < 0) {
                both.add(later);
            } else {
                both.set(known, programs.get(known).followedBy(later));
            }
        }
        return new Tally(measured, used + other.used, demand + other.demand, peak, both);
    }

    private int indexOf(String name) {
        for (int index = 0; index < programs.size(); index++) {
            if (programs.get(index).name().equals(name)) {
                return index;
            }
        }
        return -1;
    }

    Tally withoutPrograms() {
        return new Tally(millis, used, demand, peakKib, List.of());
    }

    List<NodeUsage.Program> topProcesses(long overMillis) {
        List<NodeUsage.Program> top = new ArrayList<>(PUBLISHED);
        for (Program program : programs.subList(0, Math.min(PUBLISHED, programs.size()))) {
            top.add(new NodeUsage.Program(
                    program.name(),
                    program.pid(),
                    program.processes(),
                    program.threads(),
                    cpus(program.used(), overMillis),
                    cpus(program.demand(), overMillis)));
        }
        return top;
    }

    /** CPU-seconds as a mean number of CPUs. */
    static double cpus(double seconds, long overMillis) {
        return overMillis == 0 ? 0 : rounded(seconds * 1000 / overMillis);
    }
}
