package io.corewarden.console.access;

import io.corewarden.bus.text.Text;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Why a login failed. Only the code travels to the login page, so that a link cannot put words on it. */
public enum LoginFailure {
    BAD_TOKEN(401, "That token is wrong, revoked or expired. An admin makes a new one with 'corewarden token create'."),
    TOO_MANY_FAILURES(429, "Too many logins from your address have failed. Check the token, and wait a minute."),
    NO_ROLE(403, "Your account has no role here. Ask an admin to add one of your groups to console.oidc."),
    NO_NAME(403, "Your identity provider did not give a usable name. Ask an admin to check console.oidc.user-claim."),
    STALE_LOGIN(400, "That login took too long, or began in another browser or at another address. Start again."),
    PROVIDER_REFUSED(401, "Your identity provider did not vouch for you. Try again; the server's log has the reason."),
    PROVIDER_DOWN(503, "The identity provider cannot be used. Try later, or use a token; the server's log says why.");

    private static final int MAX_REASON = 300;

    private final int status;
    private final String explanation;

    LoginFailure(int status, String explanation) {
        this.status = status;
        this.explanation = explanation;
    }

    public static Optional<String> explain(@Nullable String code) {
        return Stream.of(values())
                .filter(failure -> failure.code().equals(code))
                .map(failure -> failure.explanation)
                .findFirst();
    }

    public String code() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** The reason goes to the log alone. */
    public LoginException because(String reason) {
        return new LoginException(this, Text.printable(reason, MAX_REASON));
    }

    Refusal refusal() {
        return new Refusal(status, code(), explanation);
    }
}
