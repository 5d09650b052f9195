package io.corewarden.simulator.trace;

/** One kind of history, from the line on at which it was recognised. */
interface Format {

    String name();

    /** Whether the line is a heading, a rule or the like, and so no row at all. */
    default boolean isFurniture(String line) throws TraceException {
        return false;
    }

    TraceJob read(String line) throws UnusableRow;
}
