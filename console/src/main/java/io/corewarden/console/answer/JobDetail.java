package io.corewarden.console.answer;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What happened to this job, or why does it still wait?
 *
 * @param verdict the answer, in a sentence or two
 * @param reasons why something was not done, or why it got no loan
 * @param timeline oldest first: the newest {@value #MAX_DECISIONS} decisions' events, and the job's own
 */
public record JobDetail(
        JobSummary job,
        String verdict,
        List<FindingSummary> findings,
        List<Reason> reasons,
        List<ExemptionSummary> exemptions,
        List<LoanSummary> loans,
        List<Event> timeline) {
    public static final int MAX_DECISIONS = 100;

    /**
     * Why something was not done.
     *
     * @param rail what held back: {@code declined}, {@code exempt}, {@code budget}, {@code paused} and so on
     * @param likeJob the job that this was recorded for, if it is another: like jobs of one user get one answer
     */
    public record Reason(
            Instant time,
            String policy,
            String rail,
            @Nullable String code,
            String reason,
            @Nullable String likeJob) {}

    /**
     * One line of a timeline.
     *
     * @param title a few words, such as {@code terminate applied}
     * @param detail a sentence; may be empty
     * @param decision for the kind {@code decision}: all of it, with its evidence
     */
    public record Event(
            Instant time,
            Kind kind,
            String title,
            String detail,
            @Nullable DecisionSummary decision) {}

    public enum Kind implements Labelled {
        SUBMITTED,
        STARTED,
        DECISION,
        OUTCOME,
        INTERVENTION,
        ENDED
    }
}
