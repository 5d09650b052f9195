package io.corewarden.console.model;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Loan;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.engine.Refusal;
import io.corewarden.console.answer.DecisionSummary;
import io.corewarden.console.answer.ExemptionSummary;
import io.corewarden.console.answer.FindingSummary;
import io.corewarden.console.answer.Health;
import io.corewarden.console.answer.Intervention;
import io.corewarden.console.answer.JobDetail;
import io.corewarden.console.answer.JobSummary;
import io.corewarden.console.answer.LoanSummary;
import io.corewarden.console.answer.NodeDetail;
import io.corewarden.console.answer.NodeSummary;
import io.corewarden.console.answer.Page;
import io.corewarden.console.answer.RunUsage;
import io.corewarden.console.answer.ShareHistory;
import io.corewarden.console.answer.Status;
import io.corewarden.console.answer.UserSummary;
import io.corewarden.console.ask.DecisionQuery;
import io.corewarden.console.ask.JobQuery;
import io.corewarden.console.ask.NodeQuery;
import io.corewarden.console.ask.Paging;
import io.corewarden.console.ask.Period;
import io.corewarden.console.ask.Questions;
import io.corewarden.console.ask.RefusedException;
import io.corewarden.console.ask.UserQuery;
import io.corewarden.console.index.Facets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** All that the role {@code user} may see is settled here. A new question does not compile until it is. */
final class OwnJobsOnly implements Questions, Censor {

    private static final String FOR_STAFF = "something is wrong that an admin can see";

    private final Answers all;
    private final String user;
    private final Whose own;

    OwnJobsOnly(Answers all, String user) {
        this.all = all;
        this.user = user;
        this.own = new Whose(user);
    }

    /** An error may quote the scheduler's listing, or whatever a policy was looking at. */
    @Override
    public Status status() {
        Status status = all.status(own);
        return new Status(
                status.cluster(),
                status.asOf(),
                status.loading(),
                status.health(),
                status.mode(),
                status.policies().stream()
                        .map(policy -> new Status.PolicyMode(
                                policy.name(),
                                policy.mode(),
                                policy.ladder(),
                                policy.openFindings(),
                                policy.problem() == null ? null : FOR_STAFF))
                        .toList(),
                censored(status.paused()),
                status.standingDown() == null ? null : FOR_STAFF,
                status.stages().stream()
                        .map(stage -> stage.health() == Health.OK
                                ? stage
                                : new Status.Stage(
                                        stage.name(), stage.health(), stage.lastHeard(), "An admin can see why."))
                        .toList(),
                status.nodes(),
                status.jobs(),
                status.cpus(),
                status.openFindings(),
                status.openLoans(),
                status.exemptions());
    }

    @Override
    public Page<FindingSummary> findings(Paging paging) {
        return all.findings(own, paging);
    }

    @Override
    public List<NodeSummary> heatMap() {
        throw staffOnly("nodes");
    }

    @Override
    public Page<NodeSummary> nodes(NodeQuery query, Paging paging) {
        throw staffOnly("nodes");
    }

    @Override
    public Optional<NodeDetail> node(String name, Period period) {
        throw staffOnly("nodes");
    }

    @Override
    public Page<JobSummary> jobs(JobQuery query, Paging paging) {
        if (isAnothers(query.user())) {
            return new Page<>(List.of(), 0, null);
        }
        return all.jobs(
                new JobQuery(
                        user,
                        query.state(),
                        query.queue(),
                        query.node(),
                        query.search(),
                        query.flagged(),
                        query.sort(),
                        query.reverse()),
                paging);
    }

    @Override
    public Optional<JobDetail> job(String id) {
        return all.job(id, own, this)
                .map(job -> new JobDetail(
                        job.job(),
                        job.verdict(),
                        job.findings(),
                        job.reasons(),
                        job.exemptions().stream().map(OwnJobsOnly::censored).toList(),
                        job.loans().stream().map(this::censored).toList(),
                        job.timeline().stream()
                                .filter(event -> event.kind() != JobDetail.Kind.INTERVENTION)
                                .toList()));
    }

    @Override
    public Optional<RunUsage> usage(String job, @Nullable String run, Period period, Paging paging) {
        return all.usage(job, run, period, paging, own);
    }

    @Override
    public Page<UserSummary> users(UserQuery query, Paging paging) {
        return all.users(query, paging, own);
    }

    @Override
    public Page<ShareHistory> shares(@Nullable String pool, Period period, Paging paging) {
        return all.sharesOf(user, pool, period, paging);
    }

    @Override
    public Page<LoanSummary> loans(Paging paging) {
        return each(all.loans(own, paging), this::censored);
    }

    @Override
    public Page<DecisionSummary> decisions(DecisionQuery query, Paging paging) {
        // Asking for another's job must not tell, even by a cursor, that it shared a loan with one's own.
        if (isAnothers(query.user()) || (query.job() != null && job(query.job()).isEmpty())) {
            return new Page<>(List.of(), null, null);
        }
        Page<DecisionSummary> page = all.decisions(
                new DecisionQuery(
                        query.period(),
                        query.job(),
                        user,
                        query.node(),
                        query.policy(),
                        query.code(),
                        query.action(),
                        query.mode(),
                        query.result()),
                paging);
        return each(page, this::censored);
    }

    @Override
    public Optional<DecisionSummary> decision(String id) {
        return all.decision(id)
                .filter(decision ->
                        own.includesAny(decision.subject(), Facets.victimsOf(decision.action(), decision.loan())))
                .map(this::censored);
    }

    @Override
    public Page<ExemptionSummary> exemptions(Paging paging) {
        throw staffOnly("exemptions");
    }

    @Override
    public Page<Intervention> interventions(Period period, Paging paging) {
        throw staffOnly("what operators did");
    }

    /** An operator writes a reason for other operators, and may name anybody in it. */
    private static Status.@Nullable Paused censored(Status.@Nullable Paused pause) {
        return pause == null ? null : new Status.Paused(pause.by(), pause.since(), "", pause.configured());
    }

    private static ExemptionSummary censored(ExemptionSummary exemption) {
        return new ExemptionSummary(
                exemption.scope(),
                exemption.name(),
                exemption.policy(),
                exemption.until(),
                exemption.by(),
                "",
                exemption.configured());
    }

    private LoanSummary censored(LoanSummary loan) {
        return new LoanSummary(
                loan.id(),
                loan.node(),
                loan.phase(),
                loan.opened(),
                censored(loan.borrower()),
                loan.victims().stream().map(this::censored).toList(),
                loan.recallAsked());
    }

    /** A loan's sentences and evidence speak of all who take part in it, so none of them is passed on. */
    @Override
    public DecisionSummary censored(DecisionSummary decision) {
        Loan loan = decision.loan();
        Map<String, Object> evidence = new LinkedHashMap<>(loan == null ? decision.evidence() : Map.of());
        evidence.remove("harmed");
        return new DecisionSummary(
                decision.id(),
                decision.time(),
                decision.expires(),
                decision.policy(),
                decision.action(),
                decision.mode(),
                censored(decision.subject()),
                decision.code(),
                loan == null ? decision.reason() : ownPartIn(loan, decision),
                evidence,
                loan == null ? decision.advice() : null,
                decision.next(),
                decision.until(),
                loan == null
                        ? null
                        : new Loan(
                                loan.id(),
                                loan.node(),
                                loan.victims().stream()
                                        .filter(victim -> own.includes(victim.user()))
                                        .toList()),
                decision.cpus(),
                decision.result(),
                censored(decision.outcome(), loan),
                censored(decision.alert(), loan),
                censored(decision.end(), loan));
    }

    /** Most rails quote somebody's exemption, or what the scheduler said of a loan. */
    @Override
    public String reasonOf(Refusal refusal) {
        return switch (refusal.rail()) {
            case DECLINED -> refusal.reason();
            case PAUSED -> "Corewarden is paused";
            case EXEMPT -> "an exemption applies";
            case BUDGET -> "too much has been done lately";
            case BACK_OFF, NOT_APPLIED -> "an earlier step could not be carried out";
            case STALE, STAND_DOWN, POLICY_FAILED, UNKNOWN -> FOR_STAFF;
        };
    }

    private String ownPartIn(Loan loan, DecisionSummary decision) {
        boolean lends = loan.victims().stream().anyMatch(victim -> own.includes(victim.user()));
        String part = lends
                ? "you lend CPUs on " + loan.node() + " to a job whose owner was under their guarantee."
                : "your job borrows CPUs on " + loan.node() + " from owners who were over their guarantee.";
        return decision.action() == Action.RECALL
                ? "Loan " + loan.id() + " is recalled. In it, " + part
                : "In loan " + loan.id() + ", " + part;
    }

    private @Nullable Outcome censored(@Nullable Outcome outcome, @Nullable Loan loan) {
        return outcome == null || loan == null
                ? outcome
                : new Outcome(
                        outcome.decision(),
                        outcome.time(),
                        outcome.action(),
                        censored(outcome.subject()),
                        outcome.status(),
                        "");
    }

    private Subject censored(Subject subject) {
        return own.includes(subject.user()) ? subject : Subject.NONE;
    }

    private boolean isAnothers(@Nullable String asked) {
        return asked != null && !asked.equals(user);
    }

    private static <T> Page<T> each(Page<T> page, UnaryOperator<T> change) {
        return new Page<>(page.items().stream().map(change).toList(), page.total(), page.next());
    }

    private static RefusedException staffOnly(String what) {
        return new RefusedException(
                RefusedException.Kind.FORBIDDEN,
                "Your login shows your own jobs only. To see " + what + ", ask an admin for the role viewer.");
    }
}
