package io.corewarden.bus.engine;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Subject;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A subject on a policy's ladder. It is rewritten when it moves on, and its reason and times every 15 seconds at most.
 *
 * @param time when this was written
 * @param reason of the last finding
 * @param behaving whether it kept within its limits when last seen
 * @param steps the ladder, each step for a person: {@code terminate after 10m}
 * @param stepsTaken how many of them lie behind it
 * @param pending the step that is decided, and whose outcome is awaited
 * @param warned when the last notice was delivered, or in a dry run would have been
 */
public record OpenFinding(
        Instant time,
        String policy,
        Mode mode,
        Subject subject,
        String code,
        String reason,
        Instant began,
        long secondsInBreach,
        boolean behaving,
        List<String> steps,
        int stepsTaken,
        @Nullable Action pending,
        @Nullable Instant warned,
        boolean held,
        @Nullable Instant suspendedUntil) {

    /** What its keys on engine-state begin with, before a slash. */
    public static final String TABLE = "finding";

    public OpenFinding {
        steps = List.copyOf(steps);
    }
}
