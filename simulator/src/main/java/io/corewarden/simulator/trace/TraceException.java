package io.corewarden.simulator.trace;

/** A history cannot be used at all. The message gives the cause and the cure. */
public final class TraceException extends Exception {

    private static final long serialVersionUID = 1;

    TraceException(String message) {
        super(message);
    }

    TraceException(String message, Throwable cause) {
        super(message, cause);
    }
}
