package io.corewarden.console.access;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Decides who gets in. What is not named here needs a login, and whatever is not a read needs an operator. */
final class Rules {

    static final String NO_LOGIN = "login-required";

    private static final Pattern MONITORING = Pattern.compile("/q/(health(/live|/ready|/started)?|metrics)/?");

    // Whole routes and no prefixes, since whatever no route serves goes to a page that needs a login.
    private static final Pattern OPEN_READS =
            Pattern.compile("/login|/assets/[a-z]+\\.[a-z]+|/session/oidc(/callback)?");
    private static final Pattern OPEN_CHANGES = Pattern.compile("/session/log(in|out)");

    private static final Pattern HOST = Pattern.compile("(\\[[0-9a-f:.]+]|[a-z0-9._-]+?)\\.?(:\\d{1,5})?");
    /** No name server can lead these elsewhere. */
    private static final Pattern FIXED_HOST = Pattern.compile("\\[.*]|\\d+(\\.\\d+){3}|(.+\\.)?localhost");

    private static final Pattern BEARER = Pattern.compile("(?i)bearer +(\\S+) *");

    private final ConsoleSettings settings;
    private final Logins logins;

    Rules(ConsoleSettings settings, Logins logins) {
        this.settings = settings;
        this.logins = logins;
    }

    /** Health and metrics are open in every process, under any host name. */
    static boolean isMonitoring(String path) {
        return MONITORING.matcher(path).matches();
    }

    /**
     * Gives the caller, who on an open route may be nobody. It may block.
     *
     * @throws Refusal if the request must not be served
     */
    Optional<Caller> admit(Knock knock) {
        String host = requireOurHost(knock);
        boolean open = (knock.onlyReads() ? OPEN_READS : OPEN_CHANGES)
                .matcher(knock.path())
                .matches();
        Matcher bearer = BEARER.matcher(knock.authorization() == null ? "" : knock.authorization());
        // No other site can make a browser send this header, as it can a cookie.
        boolean byHeader = bearer.matches() && !open;
        Optional<Caller> caller = byHeader
                ? Optional.of(logins.bearer(bearer.group(1), knock.address()))
                : Optional.ofNullable(knock.session()).flatMap(logins::session);
        if (!open && caller.isEmpty()) {
            throw new Refusal(
                    401,
                    NO_LOGIN,
                    "This needs a login. Send 'Authorization: Bearer TOKEN'; 'corewarden token create' makes a token.");
        }
        if (knock.onlyReads()) {
            return caller;
        }
        if (!byHeader) {
            requireOurOrigin(knock, host);
        }
        if (!open) {
            requireOperator(caller);
        }
        return caller;
    }

    /** A page from elsewhere can point its own name at this address, but cannot change the name that it asks for. */
    private String requireOurHost(Knock knock) {
        String host = knock.host() == null ? "" : knock.host().toLowerCase(Locale.ROOT);
        Matcher form = HOST.matcher(host);
        if (form.matches()
                && (FIXED_HOST.matcher(form.group(1)).matches()
                        || settings.names().contains(form.group(1)))) {
            return host;
        }
        throw new Refusal(
                421,
                "unknown-host",
                "The console does not answer to this host name. If it should, add the name to console.names.");
    }

    /** The port counts, unlike for cookies: another user's server on this machine is another site. */
    private void requireOurOrigin(Knock knock, String host) {
        boolean ours = settings.origin(host).equals(knock.origin())
                || settings.url()
                        .filter(url -> url.toString().equals(knock.origin()))
                        .isPresent();
        if (!ours) {
            throw new Refusal(
                    403,
                    "cross-site",
                    "This change did not come from the console's own pages. A program sends 'Authorization: Bearer"
                            + " TOKEN'; behind a proxy, set console.url to the address in the browser.");
        }
    }

    private static void requireOperator(Optional<Caller> caller) {
        if (caller.filter(Caller::maySteer).isEmpty()) {
            throw new Refusal(403, "forbidden", "Only an operator may change things. Log in as one, or ask one.");
        }
    }
}
