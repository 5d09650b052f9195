package io.corewarden.console.model;

import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.engine.Refusal;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.OpenLoan;
import io.corewarden.console.answer.ExemptionSummary;
import io.corewarden.console.answer.FindingSummary;
import io.corewarden.console.answer.JobDetail;
import io.corewarden.console.answer.JobSummary;
import io.corewarden.console.answer.LoanSummary;
import io.corewarden.console.live.ListedJob;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What happened to this job, or why does it still wait? */
record JobStory(Moment moment, JobHistory history, Censor censor) {
    Optional<JobDetail> tell(String id, Whose whose) {
        Optional<ListedJob> listed = moment.present()
                .listing()
                .job(id)
                .filter(job -> whose.includes(job.job().user()));
        return listed.map(new Jobs(moment)::summary)
                .or(history::ended)
                .map(summary -> tell(summary, listed.map(ListedJob::job).orElse(null)));
    }

    private JobDetail tell(JobSummary job, @Nullable Job listed) {
        List<FindingSummary> findings = moment.findings(finding -> is(job, finding.subject()));
        List<LoanSummary> loans = moment.loans(loan -> takesPart(job, loan));
        List<JobDetail.Reason> reasons = reasons(job, listed);
        Subject subject = new Subject(job.id(), job.run(), job.user(), null);
        List<ExemptionSummary> exemptions =
                listed == null ? List.of() : moment.exemptions(exemption -> exemption.covers(subject, listed));
        return new JobDetail(
                job,
                new Verdict(moment, job, listed, history.decisions(), findings, reasons, loans).words(),
                findings,
                reasons,
                exemptions,
                loans,
                Timeline.of(job, history));
    }

    /** Newest first. */
    private List<JobDetail.Reason> reasons(JobSummary job, @Nullable Job listed) {
        boolean waits = listed != null && listed.run() == null;
        List<Refusal> own = refusals()
                .filter(refusal -> is(job, refusal.subject()))
                // Why it got no loan is no longer of interest once it has started.
                .filter(refusal -> waits || !isNoLoan(refusal))
                .toList();
        Stream<Refusal> borrowed = listed != null && waits ? ofLikeJob(listed, own).stream() : Stream.empty();
        return Stream.concat(own.stream(), borrowed)
                .sorted(Comparator.comparing(Refusal::time).reversed())
                .limit(Moment.MAX_LISTED)
                .map(refusal -> new JobDetail.Reason(
                        refusal.time(),
                        refusal.policy(),
                        refusal.rail().label(),
                        refusal.code(),
                        censor.reasonOf(refusal),
                        is(job, refusal.subject()) ? null : refusal.subject().job()))
                .toList();
    }

    /** Fair-share answers once for all of a user's waiting jobs that are alike, and records that against the first. */
    private Optional<Refusal> ofLikeJob(Job job, List<Refusal> own) {
        if (own.stream().anyMatch(JobStory::isNoLoan)) {
            return Optional.empty();
        }
        return refusals()
                .filter(refusal ->
                        isNoLoan(refusal) && job.user().equals(refusal.subject().user()))
                .filter(refusal -> moment.present()
                        .listing()
                        .job(String.valueOf(refusal.subject().job()))
                        .filter(other -> areAlike(job, other.job()))
                        .isPresent())
                .max(Comparator.comparing(Refusal::time));
    }

    private Stream<Refusal> refusals() {
        return moment.present().engine().refusals().stream();
    }

    private static boolean areAlike(Job job, Job other) {
        return other.run() == null
                && job.user().equals(other.user())
                && Objects.equals(job.group(), other.group())
                && Objects.equals(job.account(), other.account())
                && job.state() == other.state()
                && job.cpus() == other.cpus()
                && Objects.equals(job.request(), other.request());
    }

    private static boolean isNoLoan(Refusal refusal) {
        return refusal.rail() == Refusal.Rail.DECLINED
                && refusal.code() != null
                && refusal.subject().run() == null;
    }

    private static boolean takesPart(JobSummary job, OpenLoan loan) {
        return is(job, loan.borrower()) || loan.terms().victims().stream().anyMatch(victim -> is(job, victim));
    }

    private static boolean is(JobSummary job, Subject subject) {
        return job.id().equals(subject.job()) && job.user().equals(subject.user());
    }
}
