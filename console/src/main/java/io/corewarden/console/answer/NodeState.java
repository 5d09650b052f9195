package io.corewarden.console.answer;

/** A node in one word: the first of these that fits. */
public enum NodeState implements Labelled {
    /** Down, drained or offline. */
    UNAVAILABLE,
    /** No measurement has come lately. */
    SILENT,
    /** Its processes want plainly more CPUs than it has. */
    OVERLOADED,
    /** It runs jobs. */
    BUSY,
    IDLE
}
