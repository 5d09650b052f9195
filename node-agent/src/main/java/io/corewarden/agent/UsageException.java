package io.corewarden.agent;

/** Bad usage or input. The message is one line that names the cause and the cure. */
final class UsageException extends Exception {

    private static final long serialVersionUID = 1;

    UsageException(String message) {
        super(message);
    }

    UsageException(String message, Throwable cause) {
        super(message, cause);
    }
}
