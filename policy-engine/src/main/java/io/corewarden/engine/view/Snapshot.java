package io.corewarden.engine.view;

import io.corewarden.api.Backlog;
import io.corewarden.api.ClusterView;
import io.corewarden.api.FailedLoan;
import io.corewarden.api.Job;
import io.corewarden.api.JobRun;
import io.corewarden.api.Loan;
import io.corewarden.api.Node;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.OpenLoan;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The view for one tick, of a listing that can be believed. Making one costs nothing for each job, and little for a node
 * that has not changed.
 */
public final class Snapshot {

    private record LoanView(
            String id,
            String node,
            Phase phase,
            Instant opened,
            Optional<Job> borrower,
            List<JobRun> victims,
            long expectedMemoryBytes)
            implements Loan {}

    private final Instant asOf;
    private final SchedulerState scheduler;
    private final Measurements measurements;
    private final History history;
    private final Layout layout;
    private final List<JobRun> running;
    private final List<JobRun> suspended;
    private final List<Node> nodes;
    private final List<Backlog> backlogs;
    private final List<Loan> loans;

    public Snapshot(
            Instant asOf, SchedulerState scheduler, Measurements measurements, History history, double minCoverage) {
        this.asOf = asOf;
        this.scheduler = scheduler;
        this.measurements = measurements;
        this.history = history;
        this.backlogs = scheduler.backlogs().all();
        this.layout = scheduler.layout();
        layout.catchUp(measurements, minCoverage, history.nodes(), scheduler.lentNodes(), asOf);
        this.running = layout.running();
        this.suspended = layout.suspended();
        this.nodes = List.copyOf(layout.nodes());
        this.loans = history.loans().stream().map(this::loan).toList();
    }

    /** The view for one policy, since exemptions may name the policy, and a dry run's loan is that policy's alone. */
    public ClusterView seenWith(Predicate<Job> exempt, Predicate<Node> exemptNode, Set<String> hiddenLoans) {
        return new View(exempt, exemptNode, hiddenLoans);
    }

    public Optional<JobRun> runningJob(String id) {
        return Optional.<JobRun>ofNullable(layout.run(id)).filter(run -> run.state() == Job.State.RUNNING);
    }

    public Optional<Node> node(String name) {
        return Optional.ofNullable(layout.node(name));
    }

    private Optional<Job> job(@Nullable String id) {
        return id == null
                ? Optional.empty()
                : Optional.<Job>ofNullable(layout.run(id))
                        .or(() -> scheduler.backlogs().job(id));
    }

    private Loan loan(History.Lent lent) {
        OpenLoan open = lent.loan();
        List<JobRun> victims = new ArrayList<>();
        for (Subject victim : open.terms().victims()) {
            RunView run = layout.run(Objects.requireNonNull(victim.job()));
            if (run != null && run.run().equals(victim.run())) {
                victims.add(run);
            }
        }
        Loan.Phase phase = switch (open.phase()) {
            case OPENING -> Loan.Phase.OPENING;
            case RUNNING -> Loan.Phase.RUNNING;
            case RECALLED -> Loan.Phase.RECALLED;
            case RETURNING, UNKNOWN -> Loan.Phase.RETURNING;
        };
        return new LoanView(
                open.terms().id(),
                open.terms().node(),
                phase,
                open.opened(),
                job(open.borrower().job()),
                Collections.unmodifiableList(victims),
                lent.expectedMemoryBytes());
    }

    private final class View implements ClusterView {

        private final Predicate<Job> exempt;
        private final Predicate<Node> exemptNode;
        private final List<Loan> heeded;

        View(Predicate<Job> exempt, Predicate<Node> exemptNode, Set<String> hiddenLoans) {
            this.exempt = exempt;
            this.exemptNode = exemptNode;
            this.heeded = loans.stream()
                    .filter(loan -> !hiddenLoans.contains(loan.id()))
                    .toList();
        }

        @Override
        public Instant asOf() {
            return asOf;
        }

        @Override
        public List<Job> jobs() {
            return scheduler.jobIds().stream().flatMap(id -> job(id).stream()).toList();
        }

        @Override
        public List<JobRun> runningJobs() {
            return running;
        }

        @Override
        public List<JobRun> suspendedJobs() {
            return suspended;
        }

        @Override
        public List<Backlog> backlogs() {
            return backlogs;
        }

        @Override
        public List<Node> nodes() {
            return nodes;
        }

        @Override
        public List<Loan> loans() {
            return heeded;
        }

        @Override
        public List<FailedLoan> failedLoans() {
            return history.failedLoans();
        }

        @Override
        public boolean isExempt(Job job) {
            return exempt.test(job);
        }

        @Override
        public boolean isExempt(Node node) {
            return exemptNode.test(node);
        }

        @Override
        public double recentCpuSeconds(String user) {
            return measurements.recentCpuSeconds(user, asOf);
        }

        @Override
        public OptionalLong recentMemoryPeakBytes(String user) {
            return history.peaks().of(user, asOf);
        }
    }
}
