package io.corewarden.executor.gridengine;

/**
 * What one queue instance offers.
 *
 * @param used counts suspended jobs too
 * @param letters its state, such as {@code au}
 */
record Slots(Instance instance, int used, int total, String letters) {

    /** A load alarm passes by itself, and a loan gets round it. Every other letter keeps jobs out. */
    boolean takesJobs() {
        return letters.replace("a", "").isEmpty();
    }
}
