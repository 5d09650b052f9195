package io.corewarden.server.bus;

/** The bus cannot be used. The message is all that an admin needs: the cause and the cure, and no secret. */
public final class BusException extends RuntimeException {

    private static final long serialVersionUID = 1;

    public BusException(String message) {
        super(message);
    }

    public BusException(String message, Throwable cause) {
        super(message, cause);
    }
}
