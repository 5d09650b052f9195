package io.corewarden.console.access;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Who is logged in with a browser. Sessions live in memory, so a restart ends them all. */
final class Sessions {

    static final int MAX_EACH = 20;
    static final int MAX_IN_ALL = 10_000;

    /** @param token that it was opened with, and which it must not outlive */
    record Session(Caller caller, @Nullable Token token, Instant opened, Instant used) {}

    private final Clock clock;
    private final Duration idle;
    private final Duration max;
    /** By the hash of the cookie; the least lately used comes first. */
    private final Map<String, Session> open = new LinkedHashMap<>(16, 0.75f, true);

    Sessions(Clock clock, Duration idle, Duration max) {
        this.clock = clock;
        this.idle = idle;
        this.max = max;
    }

    /** Gives the cookie's value. Whoever logs in again and again pushes out their own sessions, and no other's. */
    synchronized String open(Caller caller, @Nullable Token token) {
        Instant now = clock.instant();
        open.values().removeIf(session -> hasEnded(session, now));
        List<String> theirs = open.entrySet().stream()
                .filter(entry -> entry.getValue().caller().equals(caller))
                .map(Map.Entry::getKey)
                .toList();
        if (theirs.size() >= MAX_EACH) {
            open.remove(theirs.get(0));
        } else if (open.size() >= MAX_IN_ALL) {
            open.remove(open.keySet().iterator().next());
        }
        String cookie = Secrets.random();
        open.put(Secrets.hash(cookie), new Session(caller, token, now, now));
        return cookie;
    }

    synchronized Optional<Session> use(String cookie) {
        Instant now = clock.instant();
        return Optional.ofNullable(open.computeIfPresent(
                Secrets.hash(cookie),
                (key, session) -> hasEnded(session, now)
                        ? null
                        : new Session(session.caller(), session.token(), session.opened(), now)));
    }

    synchronized void close(String cookie) {
        open.remove(Secrets.hash(cookie));
    }

    private boolean hasEnded(Session session, Instant now) {
        return !now.isBefore(session.used().plus(idle))
                || !now.isBefore(session.opened().plus(max));
    }
}
