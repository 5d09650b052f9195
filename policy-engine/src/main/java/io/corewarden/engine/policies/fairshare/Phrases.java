package io.corewarden.engine.policies.fairshare;

import io.corewarden.api.JobRun;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;

/** Figures and lists as they read in a sentence. */
final class Phrases {

    private static final int MAX_NAMED = 5;

    private Phrases() {}

    static String time(Duration length) {
        if (length.toHours() >= 2) {
            return length.toHours() + " h";
        }
        return length.toMinutes() >= 2 ? length.toMinutes() + " min" : length.toSeconds() + " s";
    }

    /** {@code job 1 of alice, job 4 of bob}. */
    static String jobs(List<JobRun> runs) {
        String named = runs.stream()
                .limit(MAX_NAMED)
                .map(run -> "job " + run.id() + " of " + run.user())
                .collect(Collectors.joining(", "));
        return runs.size() > MAX_NAMED ? named + " and " + (runs.size() - MAX_NAMED) + " more" : named;
    }
}
