package io.corewarden.engine.nodes;

import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.engine.GroupMember;
import io.corewarden.engine.finding.Reports;
import io.corewarden.engine.ladder.Episode;
import io.corewarden.engine.state.Table;
import io.corewarden.engine.view.SchedulerState;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Who is in each group of like nodes that has an open episode. A group does not behave merely because its nodes have
 * gone, as a cloud's do every night: it waits until its last members have been seen in order.
 */
record Groups(Table<GroupMember> members, Table<Episode> episodes, SchedulerState scheduler) {

    private static final Duration WAIT_FOR_UNSEEN = Duration.ofDays(1);

    void dropClosed() {
        members.removeIf(member -> episode(member.policy(), member.group()).isEmpty());
    }

    /** Marks in {@code reports} the groups of which nothing can be said. */
    void review(String policy, Reports reports, Instant now) {
        Map<String, String> reported = reports.groupByNode();
        Set<String> unreported = new HashSet<>();
        Set<String> waiting = new HashSet<>();
        Set<String> mended = new HashSet<>();
        for (GroupMember member : members.rows()) {
            if (!member.policy().equals(policy) || member.group().equals(reported.get(member.node()))) {
                continue;
            }
            boolean stands = reports.mentions(Subject.ofNodeGroup(member.group()));
            boolean listed = scheduler.listsNode(member.node());
            boolean moved = reported.containsKey(member.node());
            boolean unseen = listed ? reports.mentions(ofNode(member.node())) : !stands;
            Instant since = Objects.requireNonNullElse(member.unseenSince(), now);
            if (!stands) {
                unreported.add(member.group());
            }
            if (unseen && !moved && now.isBefore(since.plus(WAIT_FOR_UNSEEN))) {
                members.put(key(policy, member.node()), new GroupMember(policy, member.node(), member.group(), since));
                waiting.add(member.group());
            } else {
                members.remove(key(policy, member.node()));
                if (listed && !unseen && !moved) {
                    mended.add(member.group());
                }
            }
        }
        for (String group : unreported) {
            if (waiting.contains(group)) {
                reports.unknown(Subject.ofNodeGroup(group));
            } else if (!mended.contains(group)) {
                // Its nodes have gone for good or are wrong in another way, so an all-clear would not be true.
                episodes.remove(Episode.key(policy, Subject.ofNodeGroup(group)));
            }
        }
        reported.forEach((node, group) -> {
            if (episode(policy, group).isPresent()) {
                members.put(key(policy, node), new GroupMember(policy, node, group, null));
            }
        });
    }

    /** Whether this policy's notice about the node, or about its group, has been delivered. */
    boolean isTold(String policy, String node) {
        return Stream.concat(
                        members.get(key(policy, node)).flatMap(member -> episode(policy, member.group())).stream(),
                        episodes.get(Episode.key(policy, ofNode(node))).stream())
                .anyMatch(episode -> episode.clock().warning() != null);
    }

    static Subject ofNode(String node) {
        return new Subject(null, null, null, node);
    }

    private Optional<Episode> episode(String policy, String group) {
        return episodes.get(Episode.key(policy, Subject.ofNodeGroup(group)));
    }

    private static String key(String policy, String node) {
        return policy + "/" + node;
    }
}
