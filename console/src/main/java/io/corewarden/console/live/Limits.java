package io.corewarden.console.live;

/**
 * The most that is held in memory. What comes beyond that is left out, and the status says so.
 *
 * @param others of each: open findings, reasons, loans, exemptions, recalls and pools
 */
public record Limits(int jobs, int nodes, int others) {
    /** All of it may take about half the heap, at these sizes and with jobs taking most. */
    private static final int HEAP_BYTES_PER_JOB = 1_800;

    private static final int HEAP_BYTES_PER_NODE = 16_000;
    private static final int HEAP_BYTES_PER_OTHER = 8_000;

    /** So that a cluster too large for the heap costs a warning, and not the process. */
    public static Limits forHeap(long bytes) {
        long counted = Math.min(bytes, 64L << 30);
        return new Limits((int) (counted / HEAP_BYTES_PER_JOB), (int) (counted / HEAP_BYTES_PER_NODE), (int)
                (counted / HEAP_BYTES_PER_OTHER));
    }

    public static Limits forThisHeap() {
        return forHeap(Runtime.getRuntime().maxMemory());
    }
}
