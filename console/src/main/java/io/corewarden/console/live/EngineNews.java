package io.corewarden.console.live;

import io.corewarden.bus.Message;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.engine.EngineState;
import io.corewarden.bus.engine.EngineStatus;
import io.corewarden.bus.engine.GroupMember;
import io.corewarden.bus.engine.OpenFinding;
import io.corewarden.bus.engine.Refusal;
import io.corewarden.bus.json.Json;
import io.corewarden.bus.text.NodeNames;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What the engine tells of itself: how it is, what it holds against whom, and what it held back from. */
public final class EngineNews {
    private final Bounded<OpenFinding> findings;
    private final Bounded<Refusal> refusals;
    private final Bounded<GroupMember> members;
    private final Map<String, Integer> byJob = new HashMap<>();
    private final Map<String, Integer> byUser = new HashMap<>();
    private final Map<String, Integer> byNode = new HashMap<>();
    private @Nullable EngineStatus status;
    private Instant heard = Instant.EPOCH;

    EngineNews(Limits limits) {
        findings = new Bounded<>(limits.others());
        members = new Bounded<>(limits.nodes());
        refusals = new Bounded<>(limits.others());
    }

    void accept(Message message, Instant appended) throws UnreadableRecordException {
        if (message.key().startsWith(GroupMember.TABLE + "/")) {
            member(message.key(), message.value() == null ? null : Json.read(message, GroupMember.class));
        } else {
            EngineState.read(message).ifPresent(news -> accept(news, appended));
        }
    }

    private void member(String key, @Nullable GroupMember member) {
        GroupMember before = members.get(key);
        if (before != null) {
            count(byNode, NodeNames.canonical(before.node()), -1);
        }
        GroupMember inBreach = member == null || member.unseenSince() != null ? null : member;
        if (members.set(key, inBreach) && inBreach != null) {
            count(byNode, NodeNames.canonical(inBreach.node()), 1);
        }
    }

    private void accept(EngineState news, Instant appended) {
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

    /** Its subject, which for a group of one also names the node, as a decision does. */
    public Subject subjectOf(OpenFinding finding) {
        Subject subject = finding.subject();
        if (subject.nodeGroup() == null) {
            return subject;
        }
        List<GroupMember> group = members.values().stream()
                .filter(member -> isIn(member, finding))
                .limit(2)
                .toList();
        return group.size() == 1 ? new Subject(null, null, null, group.get(0).node(), subject.nodeGroup()) : subject;
    }

    private static boolean isIn(GroupMember member, OpenFinding finding) {
        return member.policy().equals(finding.policy())
                && member.group().equals(finding.subject().nodeGroup());
    }

    /** Passes the findings on the node, and those about a group of like nodes that it is in. */
    public Predicate<OpenFinding> concerning(String canonicalName) {
        List<GroupMember> groups = members.values().stream()
                .filter(member -> NodeNames.canonical(member.node()).equals(canonicalName))
                .toList();
        return finding -> {
            Subject subject = finding.subject();
            return subject.node() != null
                    ? NodeNames.canonical(subject.node()).equals(canonicalName)
                    : groups.stream().anyMatch(member -> isIn(member, finding));
        };
    }

    boolean isFull() {
        return findings.isFull() || refusals.isFull();
    }
}
