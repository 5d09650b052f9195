package io.corewarden.console.model;

import io.corewarden.bus.control.Exemption;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.console.answer.DecisionSummary;
import io.corewarden.console.answer.Intervention;
import io.corewarden.console.answer.JobDetail.Event;
import io.corewarden.console.answer.JobDetail.Kind;
import io.corewarden.console.answer.JobSummary;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One job's events in order. */
final class Timeline {
    private final JobSummary job;
    private final List<Event> events = new ArrayList<>();

    private Timeline(JobSummary job) {
        this.job = job;
    }

    static List<Event> of(JobSummary job, JobHistory history) {
        Timeline timeline = new Timeline(job);
        timeline.add(
                job.submitted(), Kind.SUBMITTED, "submitted", job.queue() == null ? "" : "To " + job.queue() + ".");
        timeline.add(job.started(), Kind.STARTED, "started", timeline.where());
        for (int index = history.decisions().size() - 1; index >= 0; index--) {
            timeline.add(history.decisions().get(index));
        }
        history.looseOutcomes().forEach(outcome -> timeline.add(outcome, title(outcome), outcome.time()));
        history.interventions().stream().filter(timeline::concerns).forEach(timeline::add);
        timeline.add(job.ended(), Kind.ENDED, "ended", "The scheduler no longer lists it.");
        timeline.events.sort(Comparator.comparing(Event::time));
        return List.copyOf(timeline.events);
    }

    private void add(DecisionSummary decision) {
        boolean lends = decision.action() == Action.LEND
                && !job.id().equals(decision.subject().job());
        String action = lends ? "suspend for a loan" : decision.action().label();
        String title = decision.policy() + (decision.mode() == Mode.ENFORCE ? ": " : " would: ") + action;
        events.add(new Event(decision.time(), Kind.DECISION, title, decision.reason(), decision));
        Outcome outcome = decision.outcome();
        if (outcome != null && outcome.status() != Outcome.Status.OBSERVED) {
            add(outcome, title(outcome), decision.time());
        }
        add(decision.alert(), "loan stuck", decision.time());
        add(decision.end(), decision.loan() != null ? "loan ended" : "suspension ended", decision.time());
    }

    /** The executor's clock may be behind the engine's, and an outcome must not come before its decision. */
    private void add(@Nullable Outcome outcome, String title, Instant earliest) {
        if (outcome != null) {
            add(outcome.time().isBefore(earliest) ? earliest : outcome.time(), Kind.OUTCOME, title, outcome.detail());
        }
    }

    private void add(Intervention intervention) {
        add(
                intervention.time(),
                Kind.INTERVENTION,
                intervention.by() + " " + intervention.describe(),
                intervention.reason());
    }

    private void add(@Nullable Instant time, Kind kind, String title, String detail) {
        if (time != null) {
            events.add(new Event(time, kind, title, detail, null));
        }
    }

    private boolean concerns(Intervention intervention) {
        return job.id().equals(intervention.job())
                || (intervention.scope() == Exemption.Scope.JOB && job.id().equals(intervention.name()));
    }

    private String where() {
        int more = job.nodeCount() - job.nodes().size();
        return job.nodes().isEmpty()
                ? ""
                : "On " + String.join(", ", job.nodes()) + (more > 0 ? " and " + more + " more." : ".");
    }

    private static String title(Outcome outcome) {
        return outcome.action().label() + " " + outcome.status().label();
    }
}
