package io.corewarden.server.cli;

/** The command was given wrong input: exit 2. The message gives the cause and the cure. */
final class UsageException extends RuntimeException {

    private static final long serialVersionUID = 1;

    UsageException(String message) {
        super(message);
    }

    UsageException(String message, Throwable cause) {
        super(message, cause);
    }
}
