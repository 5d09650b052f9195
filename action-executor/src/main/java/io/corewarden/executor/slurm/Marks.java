package io.corewarden.executor.slurm;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A job's AdminComment, which its owner cannot set, and where we say that a suspension or a hold is ours.
 *
 * @param otherText whatever the site keeps there
 */
record Marks(String otherText, boolean hold, @Nullable Suspended suspension) {

    private static final String HOLD = "[corewarden held]";
    private static final Pattern ANY_HOLD = Pattern.compile(" ?" + Pattern.quote(HOLD));
    private static final Pattern SUSPENDED = Pattern.compile(
            " ?\\[corewarden suspended run=([\\d-]+) used=(\\d{1,12})(?: at=(\\d{1,12}))?( while-held)?]");

    /**
     * Enough to tell our suspension from a later one of the same run.
     *
     * @param usedSeconds the job's run time, which stands still while it is suspended
     * @param at Slurm's SuspendTime; null from just before the command until it has been read back
     * @param whileHeld whether the job was held as well
     */
    record Suspended(String run, long usedSeconds, @Nullable Long at, boolean whileHeld) {}

    static Marks parse(String adminComment) {
        Matcher mark = SUSPENDED.matcher(adminComment);
        Suspended suspension = mark.find()
                ? new Suspended(
                        mark.group(1),
                        Long.parseLong(mark.group(2)),
                        mark.group(3) == null ? null : Long.valueOf(mark.group(3)),
                        mark.group(4) != null)
                : null;
        return new Marks(ANY_HOLD.matcher(mark.replaceAll("")).replaceAll(""), adminComment.contains(HOLD), suspension);
    }

    boolean any() {
        return hold || suspension != null;
    }

    Marks withHold(boolean held) {
        return new Marks(otherText, held, suspension);
    }

    Marks withSuspension(@Nullable Suspended suspended) {
        return new Marks(otherText, hold, suspended);
    }

    String adminComment() {
        StringBuilder text = new StringBuilder(otherText);
        if (hold) {
            text.append(text.isEmpty() ? "" : " ").append(HOLD);
        }
        if (suspension != null) {
            text.append(text.isEmpty() ? "" : " ")
                    .append("[corewarden suspended run=" + suspension.run() + " used=" + suspension.usedSeconds())
                    .append(suspension.at() == null ? "" : " at=" + suspension.at())
                    .append(suspension.whileHeld() ? " while-held]" : "]");
        }
        return text.toString();
    }
}
