package io.corewarden.console.answer;

/** A job's state as the scheduler lists it, or that it no longer does. */
public enum JobPhase implements Labelled {
    QUEUED,
    HELD,
    RUNNING,
    SUSPENDED,
    OTHER,
    ENDED
}
