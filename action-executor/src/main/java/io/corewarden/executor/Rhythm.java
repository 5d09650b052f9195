package io.corewarden.executor;

import io.corewarden.executor.poll.Pace;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/**
 * Tells a scheduler that is slow from one that hung for a while. Only the first earns a long pause: after the second,
 * loans wait to be ended.
 */
final class Rhythm {

    private static final Duration LONGEST_AFTER_FAILURE = Duration.ofSeconds(15);

    private final Duration interval;
    private Duration lastGoodPollTook = Duration.ZERO;

    Rhythm(Duration interval) {
        this.interval = interval;
    }

    /** Never slower than the pace that the poll's marker promised. */
    Pace after(boolean worked, Duration took) {
        if (!worked) {
            Duration pause = Collections.max(List.of(interval, shorter(took, LONGEST_AFTER_FAILURE)));
            return new Pace(pause, Duration.ZERO);
        }
        Duration usual = shorter(took, lastGoodPollTook);
        lastGoodPollTook = took;
        return new Pace(interval, usual);
    }

    private static Duration shorter(Duration one, Duration other) {
        return Collections.min(List.of(one, other));
    }
}
