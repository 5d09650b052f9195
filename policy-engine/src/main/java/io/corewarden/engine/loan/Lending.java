package io.corewarden.engine.loan;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Loan;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.engine.Refusal.Rail;
import io.corewarden.bus.state.Hazard;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.OpenLoan;
import io.corewarden.engine.finding.LoanDesk;
import io.corewarden.engine.finding.Report;
import io.corewarden.engine.rails.Gate;
import io.corewarden.engine.settings.PolicySettings;
import io.corewarden.engine.view.SchedulerState;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns one policy's findings about loans into decisions, in one tick. */
public final class Lending implements LoanDesk {

    private static final int ID_LENGTH = 12;

    private final PolicySettings policy;
    private final LoanBook book;
    private final SchedulerState scheduler;
    private final Gate gate;
    private final List<Decision> decisions;
    private final Instant now;

    /** Adds what it decides to {@code decisions}. */
    public Lending(
            PolicySettings policy, LoanBook book, SchedulerState scheduler, Gate gate, List<Decision> decisions) {
        this.policy = policy;
        this.book = book;
        this.scheduler = scheduler;
        this.gate = gate;
        this.decisions = decisions;
        this.now = gate.now();
    }

    @Override
    public boolean mayLendTo(Subject borrower) {
        return gate.isOpenTo(policy.name(), policy.mode(), borrower) && !isResting(borrower);
    }

    @Override
    public boolean lend(Terms terms) {
        Report report = terms.report();
        Subject borrower = report.subject();
        // A guarded policy's loans were checked against what it saw, which was before this tick's.
        if (!policy.isGuarded()) {
            requireSound(terms);
        } else if (book.involvesAny(jobsOf(terms), policy.name())) {
            gate.refuse(
                    policy.name(), borrower, Rail.DECLINED, "another policy has just put one of its jobs in a loan");
            return false;
        }
        if (isResting(borrower)) {
            return false;
        }
        if (terms.victims().stream()
                .anyMatch(victim -> isExempt(victim, borrower) || isRiskyToStop(victim, borrower))) {
            return false;
        }
        String id = id(policy.name(), Report.key(borrower), now.toString());
        Loan loan = new Loan(id.replace("-", "").substring(0, ID_LENGTH), terms.node(), terms.victims());
        Instant until = now.plus(terms.startTimeout());
        Decision lend = decision(id, Action.LEND, borrower, report, until, loan);
        if (!gate.admits(lend)) {
            return false;
        }
        // First, because Slurm cannot write to a suspended job. Nothing waits for these to be delivered.
        for (Subject victim : terms.victims()) {
            Decision notice =
                    decision(id(id, Report.key(victim)), Action.NOTIFY, victim, warning(victim, report), null, loan);
            if (gate.admits(notice)) {
                decisions.add(notice);
            }
        }
        decisions.add(lend);
        book.add(new Booking(id, policy.name(), policy.mode(), loan, borrower, now, until, terms.memoryBytes(), false));
        return true;
    }

    /** If so, that is recorded. */
    private boolean isResting(Subject borrower) {
        Instant nextTry = book.nextTry(borrower);
        if (now.isBefore(nextTry)) {
            gate.refuse(
                    policy.name(),
                    borrower,
                    Rail.BACK_OFF,
                    "a loan to its owner failed; the next is not before " + nextTry);
        }
        return now.isBefore(nextTry);
    }

    /** Checks several loans before any is decided, so that a policy which fails has decided none. */
    public void requireSound(List<Terms> loans) {
        Set<String> jobs = new HashSet<>();
        for (Terms terms : loans) {
            requireSound(terms);
            if (!jobs.add(terms.report().subject().job())
                    || !terms.victims().stream().allMatch(victim -> jobs.add(victim.job()))) {
                throw new IllegalArgumentException("no job may be in two loans");
            }
        }
    }

    /** A policy that breaks these has a bug, so it is stopped for this tick. */
    private void requireSound(Terms terms) {
        Set<String> jobs = new HashSet<>();
        jobs.add(terms.report().subject().job());
        boolean sound = !terms.victims().isEmpty()
                && terms.victims().size() <= Loan.MAX_VICTIMS
                && job(terms.report().subject())
                        .filter(job -> job.state() == JobState.QUEUED)
                        .isPresent()
                && terms.victims().stream().allMatch(victim -> jobs.add(victim.job()) && canStop(victim, terms.node()));
        if (!sound || book.involvesAny(jobs, policy.name())) {
            throw new IllegalArgumentException(
                    "a loan needs a queued borrower and stoppable victims that run on its node, none of them in another loan");
        }
    }

    private static Set<String> jobsOf(Terms terms) {
        return Stream.concat(Stream.of(terms.report().subject()), terms.victims().stream())
                .map(subject -> Objects.requireNonNull(subject.job()))
                .collect(Collectors.toSet());
    }

    private boolean canStop(Subject victim, String node) {
        return job(victim)
                .filter(job -> job.state() == JobState.RUNNING && !job.hazards().contains(Hazard.UNSTOPPABLE))
                .map(Job::run)
                .filter(run -> run.placements().stream()
                        .anyMatch(placement -> placement.node().equals(node)))
                .isPresent();
    }

    private static Report warning(Subject victim, Report loan) {
        return reworded(
                loan,
                "lending-cpus",
                "Job " + victim.job() + " is about to be suspended, to lend its CPUs. " + loan.reason(),
                "Nothing needs doing: it stays in memory, and goes on by itself when the loan ends.");
    }

    private static Report reworded(Report report, String code, String reason, @Nullable String advice) {
        return new Report(report.subject(), null, code, reason, advice, report.evidence(), false, false);
    }

    @Override
    public void noLoan(Subject waiting, String code, Supplier<String> reason) {
        gate.refusals().noLoan(now, policy.name(), waiting, code, reason);
    }

    @Override
    public void remind(String loan, Report report) {
        open(loan, report).ifPresent(open -> remind(open, report));
    }

    private void remind(OpenLoan open, Report report) {
        tellAdmin(open, report);
        for (Subject victim : open.terms().victims()) {
            if (job(victim).filter(job -> job.state() == JobState.SUSPENDED).isPresent()) {
                run(open, Action.NOTIFY, victim, report);
            }
        }
    }

    @Override
    public void recall(String loan, Report report) {
        open(loan, report).ifPresent(open -> {
            if (isExempt(open.borrower(), open.borrower())) {
                tellAdmin(
                        open,
                        reworded(report, report.code(), report.reason() + " But it is exempt, so it runs on.", null));
                return;
            }
            if (isRiskyToStop(open.borrower(), open.borrower())) {
                return;
            }
            run(open, Action.NOTIFY, open.borrower(), report);
            run(open, Action.RECALL, open.borrower(), report);
            remind(open, report);
        });
    }

    @Override
    public void stopAgain(String loan, Report report) {
        // Without a later poll, the job may simply have been resumed within the window.
        if (report.window() == null || !scheduler.polledAfter(report.window().end())) {
            return;
        }
        open(loan, report)
                .filter(open -> open.phase() == OpenLoan.Phase.RUNNING && isVictim(report.subject(), open))
                .ifPresent(open -> {
                    tellAdmin(open, report);
                    if (!isExempt(report.subject(), report.subject())) {
                        run(open, Action.SUSPEND, report.subject(), report);
                    }
                });
    }

    /** Any other job would be stopped without a warning, and the end of the loan would not resume it. */
    private static boolean isVictim(Subject subject, OpenLoan open) {
        return open.terms().victims().stream().map(Report::key).anyMatch(Report.key(subject)::equals);
    }

    private Optional<OpenLoan> open(String loan, Report report) {
        if (report.declined()) {
            gate.refuse(policy.name(), report.subject(), Rail.DECLINED, report.reason());
            return Optional.empty();
        }
        return scheduler.loan(loan);
    }

    /** A notice that names no user is the admin's. */
    private void tellAdmin(OpenLoan open, Report report) {
        run(open, Action.NOTIFY, new Subject(null, null, null, open.terms().node()), report);
    }

    /** Notices and dry runs go out once; other actions again, ever more slowly, while the policy asks. */
    private void run(OpenLoan open, Action action, Subject subject, Report report) {
        String loan = open.terms().id();
        String key = String.join("/", loan, policy.mode().label(), action.label(), report.code(), Report.key(subject));
        book.dueTry(key, action.onlyTells() || policy.mode() == Mode.OBSERVE, now)
                .ifPresent(attempt -> {
                    Decision decision =
                            decision(id(key, String.valueOf(attempt)), action, subject, report, null, open.terms());
                    if (gate.admits(decision)) {
                        decisions.add(decision);
                        book.tried(key, new Errand(loan, decision.id(), now, attempt));
                    }
                });
    }

    /** If so, that is recorded against {@code hindered}. */
    private boolean isExempt(Subject subject, Subject hindered) {
        Optional<String> exemption =
                gate.exemptions().covering(policy.name(), subject, job(subject).orElse(null));
        exemption.ifPresent(why -> gate.refuse(policy.name(), hindered, Rail.EXEMPT, why));
        return exemption.isPresent();
    }

    /** Likewise. Fair share knows what the site accepts, and chooses other jobs; a plugin may not have looked. */
    private boolean isRiskyToStop(Subject subject, Subject hindered) {
        Optional<Hazard> hazard = job(subject).stream()
                .flatMap(job -> job.hazards().stream())
                .filter(risk -> policy.isGuarded() && !policy.alsoSuspend().contains(risk))
                .findFirst();
        hazard.ifPresent(risk -> gate.refuse(
                policy.name(),
                hindered,
                Rail.DECLINED,
                "job " + subject.job() + " has the hazard " + risk.label()
                        + ", which is not in the policy's also-suspend"));
        return hazard.isPresent();
    }

    private Optional<Job> job(Subject subject) {
        return Optional.ofNullable(subject.job()).flatMap(scheduler::job);
    }

    private Decision decision(
            String id, Action action, Subject subject, Report report, @Nullable Instant until, Loan loan) {
        return new Decision(
                id,
                now,
                until != null && until.isBefore(gate.expires()) ? until : gate.expires(),
                policy.name(),
                action,
                policy.mode(),
                subject,
                report.code(),
                report.reason(),
                report.evidence(),
                report.advice(),
                null,
                until,
                loan);
    }

    private static String id(String... parts) {
        return UUID.nameUUIDFromBytes(String.join("\n", parts).getBytes(UTF_8)).toString();
    }
}
