package io.corewarden.console.model;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.engine.EngineStatus;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.OpenLoan;
import io.corewarden.console.answer.DecisionSummary;
import io.corewarden.console.answer.FindingSummary;
import io.corewarden.console.answer.JobDetail;
import io.corewarden.console.answer.JobPhase;
import io.corewarden.console.answer.JobSummary;
import io.corewarden.console.answer.LoanSummary;
import io.corewarden.console.answer.Result;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The sentences to paste into the ticket. Only an outcome shows that something was done, so nothing else is told as if
 * it had been.
 *
 * @param decisions newest first, like {@code reasons}
 */
record Verdict(
        Moment moment,
        JobSummary job,
        @Nullable Job listed,
        List<DecisionSummary> decisions,
        List<FindingSummary> findings,
        List<JobDetail.Reason> reasons,
        List<LoanSummary> loans) {

    String words() {
        String name = "Job " + job.id() + " ";
        Optional<String> loan = loans.stream().findFirst().map(this::partIn);
        if (loan.isPresent()) {
            return name + loan.get();
        }
        Optional<String> touch = latest(Verdict::touched).map(this::done);
        return name
                + switch (job.state()) {
                    case QUEUED, HELD -> waiting() + touch.map(" "::concat).orElse("");
                    case RUNNING -> "is running. " + touch.orElseGet(this::untouched) + charge();
                    case SUSPENDED -> "is suspended. " + whySuspended();
                    case OTHER -> "is starting, ending or in error. " + touch.orElseGet(this::untouched);
                    case ENDED -> "has ended. " + touch.orElseGet(this::untouched);
                };
    }

    private String partIn(LoanSummary loan) {
        boolean borrows = job.id().equals(loan.borrower().job());
        String which = "loan " + loan.id() + " on " + loan.node();
        if (loan.phase() == OpenLoan.Phase.RETURNING || loan.phase() == OpenLoan.Phase.UNKNOWN) {
            return "takes part in " + which + ", which is being undone.";
        }
        if (loan.phase() == OpenLoan.Phase.RECALLED) {
            return borrows
                    ? "is suspended because " + which + " was recalled, so that the jobs that lent to it can go on."
                    : "lent its CPUs in " + which + ", which was recalled.";
        }
        if (borrows) {
            return (loan.phase() == OpenLoan.Phase.OPENING ? "is about to start" : "runs") + " on CPUs borrowed in "
                    + which + ", because its owner was under their guarantee.";
        }
        return (job.state() == JobPhase.SUSPENDED ? "is suspended to lend its CPUs in " : "was chosen to lend in ")
                + which + ", because its owner was over their guarantee while a job of somebody under theirs waited."
                + (job.state() == JobPhase.SUSPENDED ? " It goes on when that job ends." : "");
    }

    private String whySuspended() {
        return latest(decision -> touched(decision)
                        && decision.result() == Result.APPLIED
                        && (decision.action() == Action.SUSPEND || decision.action() == Action.RESUME))
                .filter(decision -> decision.action() == Action.SUSPEND)
                .map(this::done)
                .orElse("No suspension by Corewarden is on record as being in force.");
    }

    private String waiting() {
        String state = job.state() == JobPhase.HELD ? "is held." : "is waiting.";
        Optional<DecisionSummary> lend = latest(decision -> decision.action() == Action.LEND && isOwn(decision));
        Optional<JobDetail.Reason> reason = reasons.stream()
                .findFirst()
                .filter(newest ->
                        lend.isEmpty() || newest.time().isAfter(lend.get().time()));
        Optional<String> restraint = restraint();
        if (restraint.isPresent()) {
            return state + " No loan is made for it, because " + restraint.get();
        }
        if (reason.isPresent()) {
            String like = reason.get().likeJob();
            return state + " It gets no loan: " + Stages.sentence(reason.get().reason())
                    + (like == null
                            ? ""
                            : " This was recorded for job " + like + ", which is like it and ahead of it.");
        }
        if (lend.isPresent()) {
            return state + " " + loanFor(lend.get());
        }
        String obstacle = listed == null || listed.request() == null
                ? null
                : listed.request().obstacle();
        if (obstacle != null) {
            return state + " Free CPUs would not start it: " + Stages.sentence(obstacle);
        }
        return job.state() == JobPhase.HELD
                ? state
                : state + " No reason is on record yet: fair-share looks at a job only once it has waited a while.";
    }

    private static String loanFor(DecisionSummary lend) {
        if (lend.mode() == Mode.OBSERVE) {
            return lend.policy() + " would have lent it CPUs, but only observes. " + lend.reason();
        }
        String detail = lend.outcome() == null ? "" : " " + lend.outcome().detail();
        return lend.result() == Result.PENDING
                ? "A loan has been decided for it, and is not carried out yet."
                : ("Its last loan's outcome was: " + lend.result().label() + "." + detail).strip();
    }

    /** What keeps every waiting job from a loan. */
    private Optional<String> restraint() {
        if (job.state() == JobPhase.HELD) {
            return Optional.empty();
        }
        EngineStatus engine = moment.present().engine().status().orElse(null);
        Optional<String> paused = moment.pause().map(pause -> "Corewarden is paused, by " + pause.by() + ".");
        if (paused.isPresent() || engine == null) {
            return paused.or(() -> Optional.of("the engine has not been heard from."));
        }
        if (moment.present().engine().heard().isBefore(moment.now().minus(Stages.ENGINE_SILENCE))) {
            return Optional.of("the engine has fallen silent.");
        }
        if (engine.standingDown() != null) {
            return Optional.of("the engine stands down: it does not trust its data just now.");
        }
        boolean lends =
                engine.policies().stream().anyMatch(policy -> policy.name().equals("fair-share"));
        return lends || !reasons.isEmpty() ? Optional.empty() : Optional.of("the policy fair-share is off.");
    }

    private String done(DecisionSummary decision) {
        String again = decision.result() == Result.ENDED ? ", and that is over" : "";
        return "Corewarden " + deed(decision) + " (" + decision.policy() + ")" + again + ". " + decision.reason();
    }

    private String untouched() {
        Optional<DecisionSummary> tried = latest(
                decision -> !decision.action().onlyTells() && !decision.action().undoes());
        if (tried.isPresent()) {
            DecisionSummary decision = tried.get();
            if (decision.mode() == Mode.OBSERVE) {
                return "Corewarden has not touched it, since " + decision.policy() + " only observes. It would have "
                        + deed(decision) + ". " + decision.reason();
            }
            // A command that failed or is still pending may have had its effect all the same.
            return "Corewarden decided on '" + decision.action().label() + "' (" + decision.policy()
                    + "), and the outcome is: " + decision.result().label() + ". " + decision.reason();
        }
        return "Corewarden has not touched it"
                + latest(decision -> decision.action() == Action.NOTIFY)
                        .map(notice -> (notice.result() == Result.APPLIED
                                        ? ", but told its owner"
                                        : notice.mode() == Mode.OBSERVE
                                                ? ", but would have told its owner"
                                                : ", but decided to tell its owner")
                                + (findings.isEmpty() ? ". " + notice.reason() : "."))
                        .orElse(".");
    }

    private String charge() {
        return findings.stream()
                .findFirst()
                .map(finding -> " Now " + finding.policy() + " finds: " + finding.reason())
                .orElse("");
    }

    private String deed(DecisionSummary decision) {
        return switch (decision.action()) {
            case SUSPEND -> "suspended it";
            case RESUME -> "resumed it";
            case REQUEUE -> "requeued it";
            case TERMINATE -> "terminated it";
            case HOLD -> "held it";
            case RELEASE -> "released it";
            case LEND -> isOwn(decision) ? "started it on borrowed CPUs" : "suspended it for a loan";
            case RECALL -> isOwn(decision) ? "suspended it to recall its loan" : "recalled the loan of its CPUs";
            case DRAIN_NODE -> "drained its node";
            case NOTIFY, ALL_CLEAR, SET_NODE_CPUS, UNKNOWN -> "acted on it";
        };
    }

    private boolean isOwn(DecisionSummary decision) {
        return job.id().equals(decision.subject().job());
    }

    private static boolean touched(DecisionSummary decision) {
        return !decision.action().onlyTells()
                && decision.outcome() != null
                && Result.of(decision.outcome(), null) == Result.APPLIED;
    }

    /** Of this job, and not of another user's that had the id before. */
    private Optional<DecisionSummary> latest(Predicate<DecisionSummary> wanted) {
        return decisions.stream()
                .filter(decision -> job.submitted() == null
                        || JobHistory.partOf(job.id(), decision)
                                .filter(subject -> job.user().equals(subject.user()))
                                .isPresent())
                .filter(wanted)
                .findFirst();
    }
}
