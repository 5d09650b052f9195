package io.corewarden.console.access;

import io.corewarden.console.ask.Asker;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of a token, which is not enough to log in. The token itself reads {@code cw_NAME_SECRET}.
 *
 * @param user the account on the cluster, for the role {@code user}
 */
public record Token(
        String name,
        Asker.Role role,
        @Nullable String user,
        Instant created,
        @Nullable Instant expires,
        String sha256) {

    static final String PREFIX = "cw_";

    private static final String NAME = "[A-Za-z0-9][A-Za-z0-9._-]{0,63}";
    private static final Pattern FORM = Pattern.compile(PREFIX + "(" + NAME + ")_[0-9a-f]{" + Secrets.LENGTH + "}");

    /** A new token, while its secret is still known. */
    public record Issued(Token token, String secret) {
        @Override
        public String toString() {
            return token.name();
        }
    }

    public Token {
        if (!isName(name)) {
            throw new IllegalArgumentException(
                    "a token's name has up to 64 letters, digits, dots, hyphens and underscores, and begins with a"
                            + " letter or digit");
        }
        if ((role == Asker.Role.USER) != (user != null)) {
            throw new IllegalArgumentException("the role user, and it alone, goes with an account on the cluster");
        }
    }

    public static Issued issue(Caller holder, Instant now, @Nullable Instant expires) {
        String secret = PREFIX + holder.name() + "_" + Secrets.random();
        Instant created = now.truncatedTo(ChronoUnit.SECONDS);
        return new Issued(
                new Token(holder.name(), holder.role(), holder.user(), created, expires, Secrets.hash(secret)), secret);
    }

    public static boolean isName(String text) {
        return text.matches(NAME);
    }

    static Optional<String> nameIn(String secret) {
        Matcher form = FORM.matcher(secret);
        return form.matches() ? Optional.of(form.group(1)) : Optional.empty();
    }

    public boolean isExpiredAt(Instant now) {
        return expires != null && !now.isBefore(expires);
    }

    boolean matches(String secret) {
        return Secrets.same(sha256, Secrets.hash(secret));
    }

    Caller holder() {
        return new Caller(name, role, user, Caller.Via.TOKEN);
    }
}
