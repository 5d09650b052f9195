package io.corewarden.simulator;

/**
 * What an imaginary job does with CPUs.
 *
 * @param threads in each process
 * @param cpus what all of it would use on an empty machine
 * @param confined whether it can reach only the CPUs it was granted
 * @param memoryBytes resident, in all
 */
public record Workload(String program, int processes, int threads, double cpus, boolean confined, long memoryBytes) {

    private static final long SMALL = 100 << 20;

    /** Single-threaded processes that never wait for anything but a CPU. */
    public static Workload ranks(int ranks) {
        return new Workload("solver", ranks, 1, ranks, false, SMALL);
    }

    /** One process whose threads together want {@code cpus}. */
    public static Workload threads(int threads, double cpus) {
        return new Workload("python3", 1, threads, cpus, false, SMALL);
    }

    /** One process of that name, with as many threads as it takes to use {@code cpus}. */
    public static Workload of(String program, double cpus) {
        return new Workload(program, 1, Math.max(1, (int) Math.ceil(cpus)), cpus, false, SMALL);
    }

    /** The same memory and confinement, but other work. */
    public Workload running(String otherProgram, double otherCpus) {
        return new Workload(otherProgram, 1, of(otherProgram, otherCpus).threads, otherCpus, confined, memoryBytes);
    }

    public Workload confinedToItsGrant() {
        return new Workload(program, processes, threads, cpus, true, memoryBytes);
    }

    public Workload holding(long bytes) {
        return new Workload(program, processes, threads, cpus, confined, bytes);
    }

    /** What is left of it while it is suspended. */
    public Workload stopped() {
        return new Workload(program, processes, threads, 0, confined, memoryBytes);
    }

    /** Light threads that fall behind stay runnable, so a job that gets too little seems to want far more. */
    double demandWhenUsing(double used) {
        return used < 0.95 * cpus ? Math.max(cpus, processes * threads) : cpus;
    }
}
