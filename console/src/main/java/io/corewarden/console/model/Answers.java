package io.corewarden.console.model;

import io.corewarden.bus.engine.OpenFinding;
import io.corewarden.bus.text.NodeNames;
import io.corewarden.console.answer.DecisionSummary;
import io.corewarden.console.answer.ExemptionSummary;
import io.corewarden.console.answer.FindingSummary;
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
import io.corewarden.console.ask.UserQuery;
import io.corewarden.console.index.Axis;
import io.corewarden.console.index.Past;
import io.corewarden.console.index.Track;
import io.corewarden.console.live.Present;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Every answer in full. The index is read outside the present's lock, so that a slow disk does not hold up the feed. */
final class Answers implements Questions {
    private final String cluster;
    private final Present present;
    private final Past past;
    private final Link link;
    private final Clock clock;

    Answers(String cluster, Present present, Past past, Link link, Clock clock) {
        this.cluster = cluster;
        this.present = present;
        this.past = past;
        this.link = link;
        this.clock = clock;
    }

    @Override
    public Status status() {
        return status(Whose.ANYBODYS);
    }

    Status status(Whose whose) {
        return look(moment -> new Overview(moment, link).status(cluster, whose));
    }

    @Override
    public Page<FindingSummary> findings(Paging paging) {
        return findings(Whose.ANYBODYS, paging);
    }

    Page<FindingSummary> findings(Whose whose, Paging paging) {
        List<OpenFinding> open = present.read(() -> present.engine().findings().stream()
                .filter(finding -> whose.includes(finding.subject().user()))
                .toList());
        Ranking<OpenFinding> ranking = Ranking.of(open, Moment::rank, paging);
        return look(moment -> ranking.page(moment::summary));
    }

    @Override
    public List<NodeSummary> heatMap() {
        return look(moment -> new Nodes(moment).all()).stream()
                .sorted((one, other) -> Rank.naturally(one.name(), other.name()))
                .toList();
    }

    @Override
    public Page<NodeSummary> nodes(NodeQuery query, Paging paging) {
        return look(moment -> new Nodes(moment).find(query, paging));
    }

    @Override
    public Optional<NodeDetail> node(String name, Period period) {
        String node = NodeNames.canonical(name);
        Track advertised = past.listings().advertisedBy(node, period);
        Track usage = past.usage().node(node, period);
        Axis axis = Axis.over(period, clock.instant(), List.of(advertised, usage));
        return Optional.of(axis.plot(advertised, usage))
                .flatMap(series -> look(moment -> new Nodes(moment).detail(node, series)));
    }

    @Override
    public Page<JobSummary> jobs(JobQuery query, Paging paging) {
        return look(moment -> new Jobs(moment).find(query, paging));
    }

    @Override
    public Optional<JobDetail> job(String id) {
        return job(id, Whose.ANYBODYS, Censor.NONE);
    }

    Optional<JobDetail> job(String id, Whose whose, Censor censor) {
        JobHistory history = JobHistory.read(past, id, whose, censor);
        return look(moment -> new JobStory(moment, history, censor).tell(id, whose));
    }

    @Override
    public Optional<RunUsage> usage(String job, @Nullable String run, Period period, Paging paging) {
        return usage(job, run, period, paging, Whose.ANYBODYS);
    }

    Optional<RunUsage> usage(String job, @Nullable String run, Period period, Paging paging, Whose whose) {
        Plots plots = new Plots(past, period, clock.instant());
        return plots.usage(job, run, paging, whose)
                .or(() -> run != null
                        ? Optional.empty()
                        : job(job, whose, Censor.NONE).map(known -> plots.unmeasured(job)));
    }

    @Override
    public Page<UserSummary> users(UserQuery query, Paging paging) {
        return users(query, paging, Whose.ANYBODYS);
    }

    Page<UserSummary> users(UserQuery query, Paging paging, Whose whose) {
        return look(moment -> new Users(moment).find(query, paging, whose));
    }

    @Override
    public Page<ShareHistory> shares(@Nullable String pool, Period period, Paging paging) {
        return new Plots(past, period, clock.instant()).shares(pool, paging, holder -> true);
    }

    /** The user's own share, and those of the groups that their jobs count against now. */
    Page<ShareHistory> sharesOf(String user, @Nullable String pool, Period period, Paging paging) {
        List<String> groups = look(moment -> new Users(moment).groupsOf(user));
        return new Plots(past, period, clock.instant())
                .shares(
                        pool,
                        paging,
                        holder -> holder.group()
                                ? groups.contains(holder.owner())
                                : holder.owner().equals(user));
    }

    @Override
    public Page<LoanSummary> loans(Paging paging) {
        return loans(Whose.ANYBODYS, paging);
    }

    Page<LoanSummary> loans(Whose whose, Paging paging) {
        List<LoanSummary> open = look(moment -> moment.loans(
                loan -> whose.includesAny(loan.borrower(), loan.terms().victims())));
        return Ranking.of(open, loan -> Rank.oldestFirst(loan.opened(), loan.id()), paging)
                .page(Function.identity());
    }

    @Override
    public Page<DecisionSummary> decisions(DecisionQuery query, Paging paging) {
        return past.decisions().find(query, paging);
    }

    @Override
    public Optional<DecisionSummary> decision(String id) {
        return past.decisions().get(id);
    }

    @Override
    public Page<ExemptionSummary> exemptions(Paging paging) {
        return Ranking.of(
                        look(moment -> moment.exemptions(any -> true)),
                        exemption -> Rank.oldestFirst(exemption.until(), exemption.toString()),
                        paging)
                .page(Function.identity());
    }

    @Override
    public Page<Intervention> interventions(Period period, Paging paging) {
        return past.interventions().find(period, paging);
    }

    private <T> T look(Function<Moment, T> question) {
        return present.read(() -> question.apply(new Moment(present, clock.instant())));
    }
}
