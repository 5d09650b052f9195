package io.corewarden.engine;

import io.corewarden.api.ClusterView;
import io.corewarden.api.Node;
import io.corewarden.api.RunLoad;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.engine.EngineStatus;
import io.corewarden.bus.engine.Refusal;
import io.corewarden.bus.engine.Refusal.Rail;
import io.corewarden.bus.state.Job;
import io.corewarden.engine.finding.Report;
import io.corewarden.engine.finding.Reports;
import io.corewarden.engine.finding.Span;
import io.corewarden.engine.finding.Testimony;
import io.corewarden.engine.ladder.Episode;
import io.corewarden.engine.ladder.Ladders;
import io.corewarden.engine.ladder.Progress;
import io.corewarden.engine.loan.Lending;
import io.corewarden.engine.plugin.Fault;
import io.corewarden.engine.proposal.Hearing;
import io.corewarden.engine.rails.Budgets;
import io.corewarden.engine.rails.Exemptions;
import io.corewarden.engine.rails.Gate;
import io.corewarden.engine.rails.MassGuilt;
import io.corewarden.engine.rails.Refusals;
import io.corewarden.engine.settings.EngineSettings;
import io.corewarden.engine.settings.PolicySettings;
import io.corewarden.engine.settings.RailSettings;
import io.corewarden.engine.view.Snapshot;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One pass over the cluster: this is where the rails stand between a finding and a decision. */
final class Tick {

    record Result(List<Decision> decisions, EngineStatus status) {}

    private final long began = System.nanoTime();
    private final Knowledge known;
    private final EngineSettings settings;
    private final RailSettings rails;
    private final Instant now;
    private final Span sinceLastTick;
    private final Instant unbrokenSince;
    private final boolean published;
    private final Exemptions exemptions;
    private final Refusals refusals;
    private final Ladders ladders;
    private final Optional<String> doubt;
    private final Optional<String> pause;
    private final Gate gate;
    private final Hearing hearing;
    private final Inquiry inquiry;
    private final Map<String, String> disbelieved = new HashMap<>();
    private final List<Decision> offLadder = new ArrayList<>();

    /**
     * Prepares the tick that ends {@code sinceLastTick}.
     *
     * @param unbrokenSince since when the engine has judged without downtime, doubt or pause
     * @param published whether anybody will read what it tells of itself
     */
    Tick(Knowledge known, EngineSettings settings, Span sinceLastTick, Instant unbrokenSince, boolean published) {
        this.known = known;
        this.settings = settings;
        this.rails = settings.rails();
        this.now = sinceLastTick.end();
        this.sinceLastTick = sinceLastTick;
        this.unbrokenSince = unbrokenSince;
        this.published = published;
        this.exemptions = known.controls.exemptions(settings, now);
        this.hearing = new Hearing(known.proposals, settings, now);
        this.refusals = new Refusals(known.refusals, hearing::overhear);
        Budgets budgets = new Budgets(known.spends, rails, now);
        this.ladders = new Ladders(known.episodes, budgets, refusals, now, rails.expireAfter());
        this.doubt = known.scheduler.doubt(now, rails.staleAfter());
        this.pause = known.controls.pause(settings);
        this.gate = new Gate(now, now.plus(rails.expireAfter()), pause, exemptions, budgets, refusals);
        this.inquiry = new Inquiry(known.guards, known.episodes, gate);
    }

    Optional<String> restraint() {
        return doubt.or(() -> pause);
    }

    Result run() {
        known.beginTick(now);
        known.measurements.forgetStale(now, rails.staleAfter());
        known.guards.follow(settings.policies());
        known.episodes.rows().forEach(this::closeIfExcused);
        if (doubt.isPresent()) {
            refusals.note(now, Refusal.EVERY_POLICY, Subject.NONE, Rail.STALE, doubt.get());
            hearing.refuseAll(doubt.get());
        } else {
            judge();
        }
        offLadder.addAll(known.guards.announce(refusals, now));
        List<Episode> episodes = known.episodes.rows();
        if (published) {
            known.bulletin.follow(episodes, settings, now);
        }
        return new Result(
                Stream.concat(ladders.decisions().stream(), offLadder.stream()).toList(), status(episodes));
    }

    private void judge() {
        known.suspensions.follow(known.scheduler, now);
        known.loans.followUp(settings, refusals, now);
        offLadder.addAll(known.recalls.decide(known.controls.recalls(now), gate));
        Snapshot view = new Snapshot(now, known.scheduler, known.measurements, known.history(), rails.minCoverage());
        known.nodes.follow(gate);
        known.episodes.rows().forEach(episode -> followUp(episode, view));
        inquiry.askGuarded(settings, policy -> viewOf(policy, view), this::lending);
        hearing.open(known.scheduler, view.seenWith(job -> false, node -> false, Set.of()), unbrokenSince);
        boolean forShares = published && known.bulletin.asksForShares(now);
        for (PolicySettings policy : settings.policies()) {
            ClusterView cluster = viewOf(policy, view);
            testimony(policy, cluster, forShares).ifPresent(testimony -> weigh(policy, testimony, cluster, view));
        }
        hearing.close();
        known.episodes.rows().forEach(this::closeIfDisabled);
    }

    private boolean closeIfDisabled(Episode episode) {
        boolean disabled = known.guards.fault(episode.policy()).isPresent();
        if (disabled) {
            ladders.close(episode, "The policy has failed, and is disabled.");
        }
        return disabled;
    }

    /** Needs no fresh data, because it only undoes. */
    private void closeIfExcused(Episode episode) {
        if (closeIfDisabled(episode)) {
            return;
        }
        boolean sameTerms = settings.policies().stream()
                .anyMatch(policy ->
                        policy.name().equals(episode.policy()) && policy.terms().equals(episode.terms()));
        if (!sameTerms) {
            ladders.close(episode, "The policy's mode or steps have changed.");
            return;
        }
        exemption(episode.policy(), episode.subject())
                .ifPresent(why -> ladders.close(episode, "It is left alone: " + why + "."));
    }

    private void followUp(Episode episode, Snapshot view) {
        Progress.Pending pending = episode.progress().pending();
        if (isGone(episode.subject(), view)) {
            ladders.forget(episode);
        } else if (pending != null) {
            Optional<Outcome> outcome = known.outcome(pending.decision());
            if (outcome.isEmpty()) {
                ladders.unanswered(episode, pending);
            } else if (known.scheduler.polledAfter(outcome.get().time())) {
                ladders.settle(episode, pending, outcome.get());
            }
        }
    }

    private ClusterView viewOf(PolicySettings policy, Snapshot view) {
        boolean any = !exemptions.inForce().isEmpty();
        return view.seenWith(
                job -> any
                        && exemption(policy.name(), new Subject(job.id(), null, job.user(), null))
                                .isPresent(),
                node -> any
                        && exemption(policy.name(), new Subject(null, null, null, node.name()))
                                .isPresent(),
                known.loans.hiddenFrom(policy.name()));
    }

    private Optional<Testimony> testimony(PolicySettings policy, ClusterView cluster, boolean forShares) {
        if (policy.kind() == EngineStatus.Kind.PROPOSER) {
            return Optional.of(hearing.of(policy.name()));
        }
        return inquiry.ask(policy, cluster, lending(policy), forShares)
                .map(reports -> Testimony.asked(reports, sinceLastTick));
    }

    private Lending lending(PolicySettings policy) {
        return new Lending(policy, known.loans, known.scheduler, gate, offLadder);
    }

    private void weigh(PolicySettings policy, Testimony testimony, ClusterView cluster, Snapshot view) {
        Reports reports = testimony.reports();
        reports.shares().forEach(known.bulletin::heard);
        List<Report> breaches = breachesAmong(reports, policy);
        Stream<Report> standing = testimony.standing().stream()
                .filter(report -> exemption(policy.name(), report.subject()).isEmpty());
        Optional<String> massGuilt =
                MassGuilt.among(Stream.concat(breaches.stream(), standing).toList(), cluster, rails);
        if (massGuilt.isPresent()) {
            refusals.note(now, policy.name(), Subject.NONE, Rail.STAND_DOWN, massGuilt.get());
            disbelieved.put(policy.name(), massGuilt.get());
        } else if (pause.isPresent()) {
            breaches.forEach(report -> refusals.note(now, policy.name(), report.subject(), Rail.PAUSED, pause.get()));
        } else {
            for (Report report : breaches) {
                ladders.breached(policy, report, testimony.seen().apply(report));
                if (published) {
                    known.bulletin.heard(policy.name(), report);
                }
            }
        }
        offLadder.addAll(known.nodes.review(policy, reports, cluster, gate, rails));
        // Good behaviour counts whatever restrains the engine, or an old notice could convict a job that has mended.
        boolean mayTell = massGuilt.isEmpty() && pause.isEmpty();
        for (Episode episode : known.episodes.rows()) {
            if (episode.policy().equals(policy.name()) && !reports.mentions(episode.subject())) {
                seen(episode, view).ifPresent(span -> ladders.behaved(policy, episode, span, mayTell));
            }
        }
    }

    private List<Report> breachesAmong(Reports reports, PolicySettings policy) {
        List<Report> breaches = new ArrayList<>();
        for (Report report : reports.all()) {
            Optional<String> exemption = exemption(policy.name(), report.subject());
            if (exemption.isPresent()) {
                refusals.note(now, policy.name(), report.subject(), Rail.EXEMPT, exemption.get());
            } else if (report.declined()) {
                refusals.note(now, policy.name(), report.subject(), Rail.DECLINED, report.reason());
            } else {
                breaches.add(report);
            }
        }
        return breaches;
    }

    /** When the policy could have found the subject in breach. Silence about the unseen proves nothing. */
    private Optional<Span> seen(Episode episode, Snapshot view) {
        Subject subject = episode.subject();
        if (!episode.charge().measured()) {
            boolean visible =
                    subject.job() == null || view.runningJob(subject.job()).isPresent();
            return visible ? Optional.of(sinceLastTick) : Optional.empty();
        }
        Optional<Node> node = subject.job() == null
                ? Optional.ofNullable(subject.node()).flatMap(view::node)
                : view.runningJob(subject.job()).stream()
                        .flatMap(run -> run.loads().stream())
                        .map(RunLoad::node)
                        .filter(on -> on.name().equals(subject.node()))
                        .findFirst();
        return node.flatMap(Node::load).map(Span::of);
    }

    private boolean isGone(Subject subject, Snapshot view) {
        if (subject.job() == null) {
            return subject.node() != null && view.node(subject.node()).isEmpty();
        }
        return job(subject)
                .map(Job::run)
                .filter(run -> run.id().equals(subject.run()))
                .isEmpty();
    }

    private Optional<String> exemption(String policy, Subject subject) {
        return exemptions.covering(policy, subject, job(subject).orElse(null));
    }

    private Optional<Job> job(Subject subject) {
        return Optional.ofNullable(subject.job()).flatMap(known.scheduler::job);
    }

    private EngineStatus status(List<Episode> episodes) {
        Map<String, Integer> open = new HashMap<>();
        episodes.forEach(episode -> open.merge(episode.policy(), 1, Integer::sum));
        List<EngineStatus.PolicyStatus> policies = settings.policies().stream()
                .map(policy -> new EngineStatus.PolicyStatus(
                        policy.name(),
                        policy.kind(),
                        policy.mode(),
                        policy.ladder(),
                        known.guards.fault(policy.name()).map(Fault::reason).orElse(null),
                        disbelieved.get(policy.name()),
                        open.getOrDefault(policy.name(), 0),
                        inquiry.seconds(policy.name())))
                .toList();
        return new EngineStatus(
                now,
                doubt.orElse(null),
                pause.orElse(null),
                (System.nanoTime() - began) / 1e9,
                policies,
                rails.paused(),
                settings.exemptions().stream()
                        .filter(exemption -> exemption.until().isAfter(now))
                        .limit(EngineStatus.MAX_EXEMPTIONS)
                        .toList());
    }
}
