package io.corewarden.console.ask;

/** A question or an order that is not served. The message gives the cause and the cure, and may be shown. */
public final class RefusedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public enum Kind {
        /** Something in it is wrong. */
        INVALID,
        /** The asker's role does not allow it. */
        FORBIDDEN,
        /** What it would change does not exist. */
        NOT_FOUND,
        /** It does not fit how things stand. */
        CONFLICT,
        /** The bus or the index cannot be used now. */
        UNAVAILABLE
    }

    private final Kind kind;

    public RefusedException(Kind kind, String message) {
        super(message);
        this.kind = kind;
    }

    public RefusedException(Kind kind, String message, Throwable cause) {
        super(message, cause);
        this.kind = kind;
    }

    public static RefusedException invalid(String message) {
        return new RefusedException(Kind.INVALID, message);
    }

    public Kind kind() {
        return kind;
    }
}
