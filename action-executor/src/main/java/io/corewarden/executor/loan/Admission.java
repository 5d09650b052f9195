package io.corewarden.executor.loan;

import io.corewarden.bus.decision.Loan;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.text.Durations;
import io.corewarden.bus.text.NodeNames;
import io.corewarden.executor.journal.Ledger;
import io.corewarden.executor.loan.Jobs.Standing;
import io.corewarden.executor.scheduler.JobStatus;
import io.corewarden.executor.scheduler.JobStatus.Restraint;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.SchedulerException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What must hold before a loan touches anything. */
record Admission(Jobs jobs, Book book, Ledger ledger, BackOff backOff) {

    /** Throws a {@link RefusedException} with the reason, unless the loan may open. */
    void check(Loan terms, Subject borrower) throws SchedulerException {
        String node = NodeNames.canonical(terms.node());
        require(!terms.victims().isEmpty(), "The loan names no job to suspend.");
        require(book.find(terms.id()).isEmpty(), "The loan is already open.");
        checkUnclaimed(Stream.concat(Stream.of(borrower), terms.victims().stream())
                .map(Jobs::id)
                .toList());
        Optional<Duration> rest = backOff.restLeft(Jobs.id(borrower), node);
        if (rest.isPresent()) {
            throw new RefusedException("A loan to this job or on this node has failed, so none is tried for another "
                    + Durations.format(Duration.ofSeconds(rest.get().toSeconds() + 1)) + ".");
        }
        JobStatus waiting = find(borrower);
        require(
                waiting.job().state() == JobState.QUEUED && waiting.hold() == Restraint.NONE,
                "The borrower is no longer waiting to start.");
        for (Subject victim : terms.victims()) {
            JobStatus status = find(victim);
            Standing standing = Jobs.standing(victim, status);
            String name = "Job " + victim.job();
            require(standing != Standing.OVER, name + " is no longer in the run that the decision is about.");
            require(
                    standing == Standing.RUNNING,
                    name + " is " + status.job().state().label() + ", not running.");
            require(status.hold() != Restraint.THEIRS, name + " is held by somebody else.");
            require(Jobs.isOn(status.job(), node), name + " does not run on " + terms.node() + ".");
        }
    }

    private void checkUnclaimed(List<String> ids) throws RefusedException {
        Set<String> seen = new HashSet<>();
        for (String job : ids) {
            require(seen.add(job), "The loan names job " + job + " twice.");
            require(book.involving(job).isEmpty(), "Job " + job + " is in another loan.");
            require(!ledger.isBusyWith(job), "Another action on job " + job + " is under way.");
        }
    }

    private JobStatus find(Subject subject) throws SchedulerException {
        JobStatus status =
                jobs.find(subject).orElseThrow(() -> new RefusedException("Job " + subject.job() + " has ended."));
        require(
                subject.user() == null || subject.user().equals(status.job().user()),
                "Job " + subject.job() + " belongs to another user.");
        return status;
    }

    private static void require(boolean holds, String otherwise) throws RefusedException {
        if (!holds) {
            throw new RefusedException(otherwise);
        }
    }
}
