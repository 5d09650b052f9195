package io.corewarden.console.answer;

import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Subject;
import java.time.Instant;
import java.util.List;

/**
 * Something that a policy holds against a job, a user or a node now.
 *
 * @param behaving whether it kept within its limits when last seen
 * @param steps the policy's ladder, of which {@code stepsTaken} lie behind it
 */
public record FindingSummary(
        String policy,
        Mode mode,
        Subject subject,
        String code,
        String reason,
        Instant since,
        long secondsInBreach,
        boolean behaving,
        List<String> steps,
        int stepsTaken) {}
