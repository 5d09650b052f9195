package io.corewarden.console.access;

/** A login has failed. The message is for the admin's log, and holds no secret. */
public final class LoginException extends RuntimeException {

    private static final long serialVersionUID = 1;

    private final LoginFailure failure;

    LoginException(LoginFailure failure, String reason) {
        super(reason, null, false, false);
        this.failure = failure;
    }

    LoginFailure failure() {
        return failure;
    }
}
