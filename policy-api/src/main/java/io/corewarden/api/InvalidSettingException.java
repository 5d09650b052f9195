package io.corewarden.api;

/** The admin must change the configuration. The message gives the file, the line, the cause and the cure. */
public final class InvalidSettingException extends RuntimeException {

    private static final long serialVersionUID = 1;

    /** Policies get theirs from {@link Settings#invalid}, which knows the place. */
    public InvalidSettingException(String message) {
        super(message);
    }
}
