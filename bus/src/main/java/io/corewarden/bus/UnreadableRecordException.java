package io.corewarden.bus;

/** A record is malformed. Its reader sends it to {@link Topic#DEAD_LETTERS} and goes on. */
public final class UnreadableRecordException extends Exception {

    private static final long serialVersionUID = 1;

    public UnreadableRecordException(String why) {
        super(why);
    }

    public UnreadableRecordException(String why, Throwable cause) {
        super(why, cause);
    }
}
