package io.corewarden.engine.policies.fairshare;

import io.corewarden.api.ClusterView;
import io.corewarden.api.Finding;
import io.corewarden.api.Findings;
import io.corewarden.api.Job;
import io.corewarden.api.JobRun;
import io.corewarden.api.Loan;
import io.corewarden.api.NodeLoad;
import io.corewarden.api.RunLoad;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Watches the loans that are open: for victims that did not stop, and for loans that last too long. */
record Oversight(Rules rules) {

    /** A stopped process uses nothing at all; this leaves room for a job's helper daemons. */
    private static final double BURNING_CPUS = 0.25;

    /** Whether a job on the node is suspended only on paper. */
    static boolean isAnyBurning(NodeLoad window) {
        List<RunLoad> suspended = window.suspendedRuns();
        return !suspended.isEmpty() && suspended.stream().anyMatch(load -> load.usedCpus() >= BURNING_CPUS);
    }

    void watch(ClusterView view, Findings findings) {
        for (JobRun run : view.suspendedJobs()) {
            for (RunLoad load : run.loads()) {
                if (load.usedCpus() >= BURNING_CPUS) {
                    reportBurning(load, view, findings);
                }
            }
        }
        for (Loan loan : view.loans()) {
            if (loan.phase() == Loan.Phase.RUNNING
                    && !view.asOf().isBefore(loan.opened().plus(rules.maxLoan()))) {
                loan.borrower().ifPresent(borrower -> reportOverdue(loan, borrower, view.asOf(), findings));
            }
        }
    }

    private static void reportBurning(RunLoad load, ClusterView view, Findings findings) {
        String code = "suspended-on-paper";
        JobRun run = load.run();
        Optional<Loan> loan = view.loans().stream()
                .filter(open ->
                        open.victims().stream().anyMatch(victim -> victim.id().equals(run.id())))
                .findFirst();
        Finding finding = loan.map(open -> findings.stopAgain(open, load, code))
                .orElseGet(() -> findings.about(load, code))
                .because(
                        "The scheduler calls job %s of %s suspended, but it is using %.1f CPUs on %s.",
                        run.id(), run.user(), load.usedCpus(), load.node().name())
                .evidence("used", load.usedCpus())
                .evidence("limit", BURNING_CPUS);
        if (loan.isPresent()) {
            finding.report();
        } else {
            // Somebody else suspended it, so it is only put on record.
            finding.decline();
        }
    }

    private void reportOverdue(Loan loan, Job borrower, Instant now, Findings findings) {
        List<JobRun> waiting = loan.victims().stream()
                .filter(victim -> victim.state() == Job.State.SUSPENDED)
                .toList();
        if (waiting.isEmpty()) {
            return;
        }
        // What would protect a victim protects a borrower too.
        boolean recall =
                rules.overdue() == Rules.Overdue.RECALL && rules.accepted().containsAll(borrower.hazards());
        Duration open = Duration.between(loan.opened(), now);
        (recall ? findings.recall(loan, "loan-recalled") : findings.remind(loan, "loan-overdue"))
                .because(
                        "Job %s of %s has borrowed CPUs on %s for %s, and the limit is %s. %s %s.",
                        borrower.id(),
                        borrower.user(),
                        loan.node(),
                        Phrases.time(open),
                        Phrases.time(rules.maxLoan()),
                        recall ? "It is to be suspended in its turn, to resume" : "Still suspended until it ends:",
                        Phrases.jobs(waiting))
                .evidence("openSeconds", open.toSeconds())
                .evidence("limitSeconds", rules.maxLoan().toSeconds())
                .report();
    }
}
