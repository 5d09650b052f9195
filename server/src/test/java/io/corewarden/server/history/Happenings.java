package io.corewarden.server.history;

import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.engine.EngineStatus;
import io.corewarden.bus.engine.Refusal;
import io.corewarden.bus.json.Json;
import io.corewarden.bus.share.PoolShares;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Node;
import io.corewarden.bus.state.Request;
import io.corewarden.bus.state.StateChange;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.bus.usage.UserUsage;
import io.corewarden.server.bus.Clients;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A small cluster's records. Alice's job 1 is greedy, her job 2 was terminated, and Bob's 3 and 4 wait. Its windows are
 * long, so that they stay current however slowly a test runs.
 */
public final class Happenings {
    /** It would clear the screen, in two ways, and is wider than it is long. */
    public static final String NASTY_NAME = "\u001b[2J\u009b2J計算";

    public static final Duration WINDOW = Duration.ofMinutes(5);

    private Happenings() {}

    public static Message[] of(String cluster) {
        Instant now = Instant.now();
        Subject second = new Subject("2.head", "r1", "alice", "n1");
        NodeUsage.Program program = new NodeUsage.Program("mpi", 7, 8, 1, 2, 8);
        EngineStatus.PolicyStatus overuse = new EngineStatus.PolicyStatus(
                "overuse", EngineStatus.Kind.BUILT_IN, Mode.OBSERVE, "notify after 1m", null, null, 0, 0);
        return new Message[] {
            new StateChange.NodeListed("g", new Node("n1", 2, true, List.of("main"))).toMessage(),
            new StateChange.NodeListed("g", new Node("n2", 2, true, List.of("main"))).toMessage(),
            job("1", NASTY_NAME, "alice", "n1", now),
            job("2.head", "melt", "alice", "n1", now),
            job("3", "first", "bob", null, now),
            job("4", "second", "bob", null, now),
            new StateChange.JobGone("2.head").toMessage(),
            new StateChange.Polled("g", now, now.plus(WINDOW), 3, 2, null).toMessage(),
            new NodeUsage(
                            "n1",
                            now.minus(WINDOW),
                            now,
                            1,
                            new NodeUsage.Hardware(4, 4, 2, 1, 8L << 30, 4L << 30),
                            List.of(new NodeUsage.Run("1", "r1", "alice", 2, 2, 8, 600, 1 << 20, 1, List.of(program))),
                            0,
                            0.5,
                            List.of(new NodeUsage.Stray("carol", 1003, 0.5, 0.5, List.of())))
                    .toMessage(),
            Clients.text(Topic.NODE_USAGE, "not usage"),
            new UserUsage("alice", now.minusSeconds(3600), now, 1, 2, 1.5, 8, 5400, 0, 1).toMessage(),
            new PoolShares(now, "all", 4, List.of(new PoolShares.Owner("alice", false, List.of(), 1, 2, 2, 0)))
                    .toMessage(),
            new EngineStatus(now, null, null, 0, List.of(overuse), false, List.of()).toMessage(),
            Json.message(
                    Topic.ENGINE_STATE,
                    Refusal.TABLE + "/3",
                    new Refusal(
                            now,
                            "fair-share",
                            new Subject("3", null, "bob", null),
                            Refusal.Rail.DECLINED,
                            "the jobs that could make room are protected",
                            "victims-protected")),
            terminate("d1", Mode.OBSERVE, new Subject("1", "r1", "alice", "n1"), now)
                    .toMessage(cluster),
            terminate("d2", Mode.ENFORCE, second, now).toMessage(cluster),
            new Outcome("d2", now, Action.TERMINATE, second, Outcome.Status.APPLIED, "It is gone.").toMessage(cluster)
        };
    }

    private static Decision terminate(String id, Mode mode, Subject job, Instant now) {
        return new Decision(
                id,
                now,
                now.plusSeconds(60),
                "overuse",
                Action.TERMINATE,
                mode,
                job,
                "wants-more",
                "It wants 8 CPUs.",
                Map.of(),
                null,
                null,
                null);
    }

    private static Message job(String id, String name, String user, @Nullable String node, Instant now) {
        Instant since = now.minus(Duration.ofDays(2));
        Job.Run run = node == null ? null : new Job.Run("r1", id, since, List.of(new Job.Placement(node, 2)));
        JobState state = node == null ? JobState.QUEUED : JobState.RUNNING;
        return new StateChange.JobListed(
                        "g",
                        new Job(id, name, user, null, null, null, "main", state, 2, since, run)
                                .with(node == null ? Request.ANY_NODE : null, List.of()))
                .toMessage();
    }
}
