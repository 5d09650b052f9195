package io.corewarden.server.metrics;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.executor.ExecutorFigures;
import io.corewarden.executor.ExecutorRuntime;
import io.corewarden.executor.ExecutorStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;

/** The executor's. */
final class ExecutorMetrics {

    private ExecutorMetrics() {}

    static boolean read(ExecutorRuntime executor, Scrape scrape) {
        ExecutorStatus status = executor.status();
        ExecutorFigures figures = executor.figures();
        polls(status, figures.polls(), scrape);
        suspensions(status, figures, scrape);
        outcomes(figures, scrape);
        scrape.gauge("executor_backlog", "Decisions under way, or whose outcome the bus has not taken.")
                .is(status.backlog());
        scrape.counter("executor_dead_letters_total", "Decisions that could not be read.")
                .is(figures.deadLetters());
        return status.ready();
    }

    private static void polls(ExecutorStatus status, ExecutorFigures.Polls polls, Scrape scrape) {
        scrape.counter("executor_polls_total", "Polls of the scheduler.", "result")
                .is(polls.good(), "good")
                .is(polls.failed(), "failed");
        scrape.gauge("executor_last_poll_timestamp_seconds", "When the last good poll began.")
                .at(status.lastGoodPoll());
        scrape.gauge("executor_poll_seconds", "How long the last poll took.")
                .is(polls.last().toMillis() / 1e3);
        scrape.gauge("executor_listing_problems", "Jobs and nodes that the last good poll could not read, up to 20.")
                .is(status.problems().size());
    }

    private static void suspensions(ExecutorStatus status, ExecutorFigures figures, Scrape scrape) {
        Instant since = figures.suspendingSince();
        scrape.gauge("executor_suspensions", "Jobs suspended for a breach.").is(status.suspensions());
        scrape.gauge("executor_open_loans", "Loans that are not yet over.").is(figures.openLoans());
        scrape.gauge("executor_longest_suspension_seconds", "The age of the oldest open suspension or loan.")
                .is(since == null ? 0 : Duration.between(since, Instant.now()).toSeconds());
        scrape.gauge("executor_overdue_resumes", "Jobs that should have been resumed, and loans that are stuck.")
                .is(status.alerts().size());
    }

    /** Each series begins at 0, since {@code increase()} misses a first event that creates its series. */
    private static void outcomes(ExecutorFigures figures, Scrape scrape) {
        Scrape.Family outcomes =
                scrape.counter("executor_outcomes_total", "What came of decisions.", "action", "status");
        for (Action action : EnumSet.complementOf(EnumSet.of(Action.UNKNOWN))) {
            for (Outcome.Status status : EnumSet.complementOf(EnumSet.of(Outcome.Status.UNKNOWN))) {
                outcomes.is(
                        figures.results().getOrDefault(new ExecutorFigures.Result(action, status), 0L),
                        action.label(),
                        status.label());
            }
        }
    }
}
