package io.corewarden.console.access;

/** A request that is not served. The message gives the cause and the cure, and may be shown to whoever asked. */
public final class Refusal extends RuntimeException {

    private static final long serialVersionUID = 1;

    private final int status;
    private final String code;

    public Refusal(int status, String code, String message) {
        super(message, null, false, false);
        this.status = status;
        this.code = code;
    }

    public Problem problem() {
        return new Problem(status, code, String.valueOf(getMessage()));
    }
}
