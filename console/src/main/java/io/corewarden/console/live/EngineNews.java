package io.corewarden.console.live;

import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.engine.EngineState;
import io.corewarden.bus.engine.EngineStatus;
import io.corewarden.bus.engine.OpenFinding;
import io.corewarden.bus.engine.Refusal;
import io.corewarden.bus.text.NodeNames;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the engine tells of itself: how it is, what it holds against whom, and what it held back from. */
public final class EngineNews {
    private final Bounded<OpenFinding> findings;
    private final Bounded<Refusal> refusals;
    private final Map<String, Integer> byJob = new HashMap<>();
    private final Map<String, Integer> byUser = new HashMap<>();
    private final Map<String, Integer> byNode = new HashMap<>();
    private @Nullable EngineStatus status;
    private Instant heard = Instant.EPOCH;

    EngineNews(Limits limits) {
        findings = new Bounded<>(limits.others());
        refusals = new Bounded<>(limits.others());
    }

    void accept(EngineState news, Instant appended) {
        if (news instanceof EngineState.Reported reported) {
            status = reported.status();
            heard = appended;
        } else if (news instanceof EngineState.Refused refused) {
            refusals.set(refused.key(), refused.refusal());
        } else if (news instanceof EngineState.Found found) {
            count(findings.get(found.key()), -1);
            if (findings.set(found.key(), found.finding())) {
                count(found.finding(), 1);
            }
        }
    }

    private void count(@Nullable OpenFinding finding, int change) {
        if (finding != null) {
            Subject subject = finding.subject();
            count(byJob, subject.job(), change);
            count(byUser, subject.user(), change);
            count(byNode, subject.node() == null ? null : NodeNames.canonical(subject.node()), change);
        }
    }

    private static void count(Map<String, Integer> counts, @Nullable String name, int change) {
        if (name != null) {
            counts.merge(name, change, (had, more) -> had + more == 0 ? null : had + more);
        }
    }

    public Optional<EngineStatus> status() {
        return Optional.ofNullable(status);
    }

    /** When its status came, by the broker's clock. */
    public Instant heard() {
        return heard;
    }

    public Collection<OpenFinding> findings() {
        return findings.values();
    }

    public Collection<Refusal> refusals() {
        return refusals.values();
    }

    public int findingsOfJob(String id) {
        return byJob.getOrDefault(id, 0);
    }

    public int findingsOfUser(String user) {
        return byUser.getOrDefault(user, 0);
    }

    public int findingsOnNode(String canonicalName) {
        return byNode.getOrDefault(canonicalName, 0);
    }

    public boolean concerns(OpenFinding finding, String canonicalNode) {
        String node = finding.subject().node();
        return node != null && NodeNames.canonical(node).equals(canonicalNode);
    }

    boolean isFull() {
        return findings.isFull() || refusals.isFull();
    }
}
