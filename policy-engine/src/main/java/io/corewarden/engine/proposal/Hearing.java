package io.corewarden.engine.proposal;

import io.corewarden.api.ClusterView;
import io.corewarden.api.Finding;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.engine.EngineStatus.Kind;
import io.corewarden.bus.engine.Refusal;
import io.corewarden.bus.engine.Refusal.Rail;
import io.corewarden.bus.proposal.Proposal;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.text.Durations;
import io.corewarden.engine.finding.Report;
import io.corewarden.engine.finding.Reports;
import io.corewarden.engine.finding.Span;
import io.corewarden.engine.finding.Testimony;
import io.corewarden.engine.settings.EngineSettings;
import io.corewarden.engine.state.Table;
import io.corewarden.engine.view.SchedulerState;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * One tick's proposals, on their way to the rails and back. Time in breach is counted only from one proposal to its
 * repetition, and a step is taken only when one arrives: a proposer that has died convicts nobody.
 */
public final class Hearing {

    private static final int MAX_CLAIMS = 50_000;

    private record Read(Arrival arrival, Proposal proposal, Instant expires) {}

    private record Heard(Read read, Subject subject, String key) {}

    private final Inbox inbox;
    private final Table<Claim> claims;
    private final EngineSettings settings;
    private final Instant now;
    private final List<Heard> heard = new ArrayList<>();
    private final Map<String, Span> spans = new HashMap<>();
    private final Map<String, String> refused = new HashMap<>();

    public Hearing(Inbox inbox, EngineSettings settings, Instant now) {
        this.inbox = inbox;
        this.claims = inbox.claims();
        this.settings = settings;
        this.now = now;
    }

    /** For a tick in which the engine stands down. */
    public void refuseAll(String doubt) {
        for (Read read : read(true)) {
            refuse(read, read.proposal().subject(), "the engine stands down: " + doubt);
        }
    }

    /** Takes in what has arrived. The engine has been judging without a break since {@code watchedSince}. */
    public void open(SchedulerState scheduler, ClusterView view, Instant watchedSince) {
        for (Claim claim : claims.rows()) {
            if (!isAdmitted(claim.policy())) {
                claims.remove(claim.key());
            } else if (isStopped(claim.subject(), scheduler)) {
                claims.put(claim.key(), claim.interrupted());
            }
        }
        Identification identification = new Identification(scheduler, view);
        for (Read read : read(false)) {
            try {
                hear(
                        read,
                        identification.of(
                                read.proposal().subject(), read.arrival().time()),
                        watchedSince);
            } catch (Identification.Unknown e) {
                refuse(read, read.proposal().subject(), String.valueOf(e.getMessage()));
            }
        }
        claims.removeIf(claim -> !claim.expires().isAfter(now));
    }

    private List<Read> read(boolean inDoubt) {
        List<Read> all = new ArrayList<>();
        for (Arrival arrival : inbox.take(inDoubt, now)) {
            try {
                Proposal proposal = Proposal.read(arrival.message());
                requireFitEvidence(proposal);
                Read read = new Read(arrival, proposal, expiry(proposal, arrival.time()));
                if (isAdmitted(proposal.policy())) {
                    all.add(read);
                } else {
                    refuse(
                            read,
                            proposal.subject(),
                            "this site does not admit proposals for '" + proposal.policy()
                                    + "'. Its admin can name a policy of your own under 'proposals'"
                                    + " in corewarden.yaml, with a mode other than off");
                }
            } catch (UnreadableRecordException e) {
                inbox.bury(arrival, String.valueOf(e.getMessage()), now);
            }
        }
        return all;
    }

    private static void requireFitEvidence(Proposal proposal) throws UnreadableRecordException {
        try {
            report(proposal, proposal.subject(), new Reports(new NoLoans()));
        } catch (IllegalArgumentException e) {
            throw new UnreadableRecordException("not a valid Proposal: " + e.getMessage(), e);
        }
    }

    private Instant expiry(Proposal proposal, Instant arrived) throws UnreadableRecordException {
        Instant expires = Objects.requireNonNullElse(proposal.expires(), arrived.plus(Proposal.DEFAULT_LIFE));
        Duration longestWait = settings.rails().expireAfter();
        if (expires.isAfter(arrived.plus(Proposal.MAX_LIFE))) {
            throw new UnreadableRecordException("not a valid Proposal: expires: write a time at most "
                    + Durations.format(Proposal.MAX_LIFE) + " ahead, like " + arrived.plus(Proposal.DEFAULT_LIFE));
        }
        if (!expires.isAfter(now)) {
            throw new UnreadableRecordException("expired: it held until " + expires + ", and was read at " + now);
        }
        if (arrived.plus(longestWait).isBefore(now)) {
            throw new UnreadableRecordException("expired: it arrived at " + arrived + ", and waited more than "
                    + Durations.format(longestWait) + " (rails.expire-after) to be read");
        }
        return expires;
    }

    private void hear(Read read, Subject subject, Instant watchedSince) {
        Proposal proposal = read.proposal();
        String key = Claim.key(proposal.policy(), subject);
        Optional<Claim> before = claims.get(key);
        if (before.isEmpty() && claims.size() >= MAX_CLAIMS) {
            refuse(read, subject, "proposals about " + MAX_CLAIMS + " subjects are in force already");
            return;
        }
        Instant arrived = Collections.min(List.of(read.arrival().time(), now));
        Instant start = before.filter(claim -> claim.expires().isAfter(arrived))
                .map(Claim::since)
                .map(since -> Collections.min(List.of(arrived, Collections.max(List.of(since, watchedSince)))))
                .orElse(arrived);
        spans.merge(key, new Span(start, arrived), (first, later) -> new Span(first.start(), later.end()));
        claims.put(key, new Claim(proposal.policy(), subject, proposal.code(), read.expires(), arrived));
        heard.add(new Heard(read, subject, key));
    }

    /** What one policy proposes. */
    public Testimony of(String policy) {
        Reports reports = new Reports(new NoLoans());
        heard.stream()
                .filter(one -> one.read().proposal().policy().equals(policy))
                .forEach(one -> report(one.read().proposal(), one.subject(), reports));
        List<Report> standing = claims.rows().stream()
                .filter(claim -> claim.policy().equals(policy) && !reports.mentions(claim.subject()))
                .map(Claim::asReport)
                .toList();
        standing.forEach(report -> reports.unknown(report.subject()));
        return new Testimony(
                reports, standing, report -> Objects.requireNonNull(spans.get(Claim.key(policy, report.subject()))));
    }

    /** Through the API, so that it keeps the limits of every finding. */
    private static void report(Proposal proposal, Subject subject, Reports reports) {
        Finding finding = reports.about(subject, proposal.code()).because("%s", proposal.reason());
        if (proposal.evidence() != null) {
            proposal.evidence().forEach(finding::evidence);
        }
        if (proposal.advice() != null) {
            finding.advice("%s", proposal.advice());
        }
        if (Boolean.TRUE.equals(proposal.harming())) {
            finding.harming();
        }
        finding.evidence("proposal", proposal.id()).report();
    }

    /** To be told of all that the rails refuse in this tick. */
    public void overhear(Refusal refusal) {
        if (!heard.isEmpty() && refusal.rail() != Rail.NOT_APPLIED) {
            refused.put(Claim.key(refusal.policy(), refusal.subject()), refusal.reason());
        }
    }

    /** Answers those that the rails refused. */
    public void close() {
        for (Heard one : heard) {
            String ofPolicy = Claim.key(one.read().proposal().policy(), Subject.NONE);
            String why = refused.getOrDefault(one.key(), refused.get(ofPolicy));
            if (why == null) {
                inbox.accept();
            } else {
                refuse(one.read(), one.subject(), why);
                claims.get(one.key()).ifPresent(claim -> claims.put(one.key(), claim.interrupted()));
            }
        }
    }

    private void refuse(Read read, Subject subject, String why) {
        inbox.refuse(read.arrival(), read.proposal(), subject, why, now);
    }

    private boolean isAdmitted(String name) {
        return settings.policies().stream()
                .anyMatch(policy ->
                        policy.kind() == Kind.PROPOSER && policy.name().equals(name));
    }

    private static boolean isStopped(Subject subject, SchedulerState scheduler) {
        return subject.job() != null
                && scheduler
                        .job(subject.job())
                        .filter(job -> job.state() == JobState.RUNNING)
                        .isEmpty();
    }
}
