package io.corewarden.executor.loan;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** After a loan that stopped jobs for nothing, its borrower and its node rest: a minute, and twice as long each time. */
final class BackOff {

    private static final Duration FIRST = Duration.ofMinutes(1);
    private static final Duration LONGEST = Duration.ofHours(1);

    private record Rest(Duration length, Instant until) {}

    private final Clock clock;
    private final Map<String, Rest> rests = new HashMap<>();

    BackOff(Clock clock) {
        this.clock = clock;
    }

    void failed(String borrower, String node) {
        Instant now = clock.instant();
        rests.values().removeIf(rest -> rest.until().plus(LONGEST).isBefore(now));
        keys(borrower, node).forEach(key -> {
            Rest last = rests.get(key);
            Duration doubled = last == null ? FIRST : last.length().multipliedBy(2);
            Duration length = doubled.compareTo(LONGEST) < 0 ? doubled : LONGEST;
            rests.put(key, new Rest(length, now.plus(length)));
        });
    }

    void worked(String borrower, String node) {
        keys(borrower, node).forEach(rests::remove);
    }

    Optional<Duration> restLeft(String borrower, String node) {
        Instant now = clock.instant();
        return keys(borrower, node)
                .flatMap(key -> Stream.ofNullable(rests.get(key)))
                .map(Rest::until)
                .filter(now::isBefore)
                .max(Instant::compareTo)
                .map(until -> Duration.between(now, until));
    }

    private static Stream<String> keys(String borrower, String node) {
        return Stream.of("job " + borrower, "node " + node);
    }
}
