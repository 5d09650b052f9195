package io.corewarden.console.access;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Clock;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Tells who holds a token or a cookie. It may block.
 *
 * <p>Failures never lock out a right token: on a head node every user comes from the same address, and any of them
 * could then keep the admin from pausing.
 */
final class Logins {

    private static final Logger LOG = System.getLogger(Logins.class.getName());

    private final Clock clock;
    private final Tokens tokens;
    private final Sessions sessions;
    private final FailedLogins failures;
    private final Optional<OidcProvider> provider;

    Logins(ConsoleSettings settings, Tokens tokens, Clock clock) {
        this.clock = clock;
        this.tokens = tokens;
        this.sessions = new Sessions(clock, settings.sessionIdle(), settings.sessionMax());
        this.failures = new FailedLogins(clock);
        this.provider = settings.oidc().map(oidc -> new OidcProvider(oidc, clock));
    }

    Optional<OidcProvider> provider() {
        return provider;
    }

    /** @throws Refusal if it is neither one of our tokens nor one of the provider's */
    Caller bearer(String secret, String address) {
        return attempt(
                address,
                () -> provider.isPresent() && !secret.startsWith(Token.PREFIX)
                        ? provider.get().bearer(secret)
                        : token(secret).holder());
    }

    /** Gives the cookie of a new session. */
    String logIn(String secret, String address) {
        Token token = attempt(address, () -> token(secret));
        return open(token.holder(), token, address);
    }

    /** Gives the cookie of a new session for whoever the provider vouches for. */
    String logIn(Supplier<Caller> vouched, String address) {
        return open(attempt(address, vouched), null, address);
    }

    Optional<Caller> session(String cookie) {
        return sessions.use(cookie)
                .filter(session -> session.token() == null || stands(session.token()))
                .map(Sessions.Session::caller);
    }

    void logOut(String cookie) {
        sessions.close(cookie);
    }

    /** Runs a step of a login, and turns its failure into a line in the log and a {@link Refusal}. */
    <T> T attempt(String address, Supplier<T> step) {
        try {
            return step.get();
        } catch (LoginException e) {
            if (failures.add(address)) {
                LOG.log(Level.WARNING, "A login from " + address + " failed: " + e.getMessage() + ".");
            } else if (e.failure() == LoginFailure.BAD_TOKEN) {
                throw LoginFailure.TOO_MANY_FAILURES.refusal();
            }
            throw e.failure().refusal();
        }
    }

    private String open(Caller caller, @Nullable Token token, String address) {
        LOG.log(
                Level.INFO,
                caller.signature() + " logged in as " + caller.role().label() + " from " + address + ".");
        return sessions.open(caller, token);
    }

    private Token token(String secret) {
        Token token = Token.nameIn(secret)
                .flatMap(tokens::named)
                .filter(kept -> kept.matches(secret))
                .orElseThrow(() -> LoginFailure.BAD_TOKEN.because("the token is not one of this site's"));
        if (token.isExpiredAt(clock.instant())) {
            throw LoginFailure.BAD_TOKEN.because("the token " + token.name() + " has expired");
        }
        return token;
    }

    private boolean stands(Token token) {
        return !token.isExpiredAt(clock.instant())
                && tokens.named(token.name()).filter(token::equals).isPresent();
    }
}
