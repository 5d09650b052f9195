package io.corewarden.testkit;

/** Refuses at the call what the simulation would choke on minutes later. */
final class Checks {

    private static final int MAX_CPUS = 4_096;
    private static final int MAX_NAME = 64;
    private static final long MAX_MEMORY_BYTES = 100L << 40;

    private Checks() {}

    static String name(String what, String name) {
        require(!name.isBlank() && name.length() <= MAX_NAME, what + " has 1 to " + MAX_NAME + " characters");
        return name;
    }

    static double cpus(String what, double cpus, int least) {
        require(cpus >= least && cpus <= MAX_CPUS, what + " must be between " + least + " and " + MAX_CPUS);
        return cpus;
    }

    static long memory(long bytes) {
        require(bytes >= 0 && bytes <= MAX_MEMORY_BYTES, "memory must be between 0 and 100 TiB");
        return bytes;
    }

    static void require(boolean holds, String problem) {
        if (!holds) {
            throw new IllegalArgumentException(problem);
        }
    }
}
