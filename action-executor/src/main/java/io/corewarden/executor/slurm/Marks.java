package io.corewarden.executor.slurm;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A job's AdminComment, which its owner cannot set, and where we say that a suspension or a hold is ours, and
 * which loan the job is part of.
 *
 * @param otherText whatever the site keeps there
 */
record Marks(
        String otherText,
        boolean hold,
        @Nullable Suspended suspension,
        @Nullable Party loan) {

    private static final Marks NONE = new Marks("", false, null, null);
    private static final String HOLD = "[corewarden held]";
    private static final Pattern ANY_HOLD = Pattern.compile(" ?" + Pattern.quote(HOLD));
    private static final Pattern SUSPENDED = Pattern.compile(
            " ?\\[corewarden suspended run=([\\d-]+) used=(\\d{1,12})(?: at=(\\d{1,12}))?( while-held)?]");
    private static final Pattern LOAN = Pattern.compile(
            " ?\\[corewarden loan=([a-z0-9]{1,32}) node=([\\w.-]+) borrower=([\\d_]+)(?: victim-run=([\\d-]+))?]");

    /**
     * Enough to tell our suspension from a later one of the same run.
     *
     * @param usedSeconds the job's run time, which stands still while it is suspended
     * @param at Slurm's SuspendTime; null from just before the command until it has been read back
     * @param whileHeld whether the job was held as well
     */
    record Suspended(String run, long usedSeconds, @Nullable Long at, boolean whileHeld) {}

    /**
     * A job's part in a loan.
     *
     * @param victimRun null on the borrower
     */
    record Party(
            String loan,
            String node,
            String borrower,
            @Nullable String victimRun) {}

    static Marks parse(String adminComment) {
        if (!adminComment.contains("[corewarden ")) {
            return adminComment.isEmpty() ? NONE : new Marks(adminComment, false, null, null);
        }
        Matcher mark = SUSPENDED.matcher(adminComment);
        Suspended suspension = mark.find()
                ? new Suspended(
                        mark.group(1),
                        Long.parseLong(mark.group(2)),
                        mark.group(3) == null ? null : Long.valueOf(mark.group(3)),
                        mark.group(4) != null)
                : null;
        Matcher party = LOAN.matcher(mark.replaceAll(""));
        Party loan = party.find() ? new Party(party.group(1), party.group(2), party.group(3), party.group(4)) : null;
        return new Marks(
                ANY_HOLD.matcher(party.replaceAll("")).replaceAll(""), adminComment.contains(HOLD), suspension, loan);
    }

    boolean any() {
        return hold || suspension != null || loan != null;
    }

    Marks withHold(boolean held) {
        return new Marks(otherText, held, suspension, loan);
    }

    Marks withSuspension(@Nullable Suspended suspended) {
        return new Marks(otherText, hold, suspended, loan);
    }

    Marks withLoan(@Nullable Party party) {
        return new Marks(otherText, hold, suspension, party);
    }

    boolean isOfLoan(String id) {
        return loan != null && loan.loan().equals(id);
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
        if (loan != null) {
            text.append(text.isEmpty() ? "" : " ")
                    .append("[corewarden loan=" + loan.loan() + " node=" + loan.node() + " borrower=" + loan.borrower())
                    .append(loan.victimRun() == null ? "]" : " victim-run=" + loan.victimRun() + "]");
        }
        return text.toString();
    }
}
