package io.corewarden.benchmarks;

import java.util.List;

/** One row of the table in {@code docs/performance.md}, or several that share their load. */
public interface Benchmark {

    /** What it is called on the command line. */
    String name();

    /** For the JVM that runs it. */
    default List<String> jvmOptions() {
        return List.of();
    }

    /** What its JVM is started through, such as {@code unshare}. */
    default List<String> commandPrefix() {
        return List.of();
    }

    /** What this machine lacks for it, each with its cure: "pidstat (apt install sysstat)". */
    default List<String> lacks() {
        return List.of();
    }

    /** Throws if the product gave a wrong result: a fast wrong answer is no figure. */
    void run(Bench bench) throws Exception;
}
