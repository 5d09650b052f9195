package io.corewarden.console.access;

import io.corewarden.console.ask.Asker;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The rules and the logins of a console, on a clock that the test moves. */
final class Door extends Clock {

    static final String ADDRESS = "127.0.0.1";
    static final Duration IDLE = Duration.ofHours(2);
    static final Duration MAX = Duration.ofHours(12);

    final Map<String, Token> tokens = new HashMap<>();
    final Logins logins;
    final Rules rules;
    private Instant now = Instant.parse("2030-01-01T00:00:00Z");

    /** With a {@code url}, it stands behind a proxy. */
    Door(String url) {
        ConsoleSettings settings = new ConsoleSettings(
                9470,
                url != null,
                Optional.ofNullable(url).map(URI::create),
                Set.of("head.example.org"),
                IDLE,
                MAX,
                Optional.empty());
        logins = new Logins(settings, name -> Optional.ofNullable(tokens.get(name)), this);
        rules = new Rules(settings, logins);
    }

    String token(String name, Asker.Role role, Duration life) {
        Token.Issued issued = Token.issue(
                new Caller(name, role, role == Asker.Role.USER ? name : null),
                now,
                life == null ? null : now.plus(life));
        tokens.put(name, issued.token());
        return issued.secret();
    }

    String operator(String name) {
        return token(name, Asker.Role.OPERATOR, null);
    }

    void advance(Duration time) {
        now = now.plus(time);
    }

    /** The code that a step is refused with, or {@code passed}. */
    static String verdict(Runnable step) {
        try {
            step.run();
            return "passed";
        } catch (Refusal refusal) {
            return refusal.problem().code();
        }
    }

    @Override
    public Instant instant() {
        return now;
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        return this;
    }
}
