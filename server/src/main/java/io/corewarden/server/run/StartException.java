package io.corewarden.server.run;

/** The services cannot start, or the demo cannot go on. The message gives the cause and the cure. */
public final class StartException extends RuntimeException {

    private static final long serialVersionUID = 1;

    public StartException(String message) {
        super(message);
    }

    public StartException(String message, Throwable cause) {
        super(message, cause);
    }
}
