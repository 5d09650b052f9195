package io.corewarden.console.model;

import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Subject;
import io.corewarden.console.answer.DecisionSummary;
import io.corewarden.console.answer.Intervention;
import io.corewarden.console.answer.JobDetail;
import io.corewarden.console.answer.JobPhase;
import io.corewarden.console.answer.JobSummary;
import io.corewarden.console.ask.DecisionQuery;
import io.corewarden.console.ask.Paging;
import io.corewarden.console.ask.Period;
import io.corewarden.console.index.Facets;
import io.corewarden.console.index.ListingIndex;
import io.corewarden.console.index.Past;
import io.corewarden.console.index.UsageIndex;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the index has on one job.
 *
 * @param ended the job, should the scheduler no longer list it
 * @param decisions newest first, like {@code interventions}, which are the latest of all and not this job's alone
 */
record JobHistory(
        Optional<JobSummary> ended,
        List<DecisionSummary> decisions,
        List<Outcome> looseOutcomes,
        List<Intervention> interventions) {

    static JobHistory read(Past past, String id, Whose whose, Censor censor) {
        List<DecisionSummary> decisions = past
                .decisions()
                .find(DecisionQuery.about(id, whose.user(), null), Paging.first(JobDetail.MAX_DECISIONS))
                .items()
                .stream()
                .map(censor::censored)
                .filter(decision -> partOf(id, decision).isPresent())
                .toList();
        Optional<JobSummary> ended = past.listings()
                .job(id)
                .filter(remembered -> whose.includes(remembered.job().user()))
                .map(JobHistory::summary)
                .or(() -> fromUsage(past, id, whose))
                .or(() -> decisions.stream()
                        .flatMap(decision -> partOf(id, decision).stream())
                        .filter(subject -> subject.user() != null && whose.includes(subject.user()))
                        .findFirst()
                        .map(subject -> barely(id, String.valueOf(subject.user()), subject.run(), subject.node())));
        return new JobHistory(
                ended,
                decisions,
                // These are of loans and proposals, and may speak of others.
                whose.user() == null ? past.decisions().looseOutcomes(id) : List.of(),
                past.interventions()
                        .find(Period.ALL, Paging.first(Paging.MAX_LIMIT))
                        .items());
    }

    /** The job as the decision names it: as its subject, or as a victim of its loan. */
    static Optional<Subject> partOf(String job, DecisionSummary decision) {
        List<Subject> victims = Facets.victimsOf(decision.action(), decision.loan());
        return Stream.concat(Stream.of(decision.subject()), victims.stream())
                .filter(subject -> job.equals(subject.job()))
                .findFirst();
    }

    private static JobSummary summary(ListingIndex.Remembered remembered) {
        return Jobs.summary(remembered.job(), JobPhase.ENDED, remembered.ended(), null, 0);
    }

    private static Optional<JobSummary> fromUsage(Past past, String id, Whose whose) {
        return past.usage().runsOf(id).stream()
                .filter(run -> whose.includes(run.user()))
                .reduce((earlier, later) -> later)
                .map((UsageIndex.Run run) -> barely(id, run.user(), run.id(), null));
    }

    private static JobSummary barely(String id, String user, @Nullable String run, @Nullable String node) {
        List<String> nodes = node == null ? List.of() : List.of(node);
        return new JobSummary(
                id,
                user,
                JobPhase.ENDED,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                run,
                nodes.size(),
                nodes,
                null,
                0);
    }
}
