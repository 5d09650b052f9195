package io.corewarden.server.doctor;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.engine.EngineStatus;
import io.corewarden.bus.json.DeadLetter;
import io.corewarden.bus.json.Json;
import io.corewarden.bus.state.StateChange;
import io.corewarden.bus.state.StateChange.Polled;
import io.corewarden.bus.text.Durations;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.executor.check.Check;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.server.bus.TopicReader;
import io.corewarden.server.bus.TopicReader.Entry;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What has lately passed over the bus. It is streamed, and only a few figures are kept for each node. */
final class Traffic {

    static final Duration RECENT = Duration.ofMinutes(2);

    /** Polls slow down on a large scheduler. */
    private static final Duration RECENT_POLL = Duration.ofMinutes(15);

    /** Decisions expire within minutes, by the executor's clock. */
    private static final Duration SLACK = Duration.ofSeconds(30);

    private static final String EXECUTOR = "executor";
    private static final String ENGINE = "engine";

    private final Instant now;
    private final Agents agents;
    private final Unattributed unattributed = new Unattributed();
    private final Rejections rejections = new Rejections();
    private @Nullable Polled poll;
    private Instant pollAppended = Instant.EPOCH;
    private @Nullable EngineStatus engine;

    Traffic(Instant now) {
        this.now = now;
        this.agents = new Agents(now);
    }

    static Traffic read(BusAddress bus, Instant now) {
        Traffic traffic = new Traffic(now);
        traffic.read(bus, RECENT_POLL, Topic.CLUSTER_STATE);
        traffic.read(bus, RECENT, Topic.SAMPLES, Topic.NODE_USAGE, Topic.ENGINE_STATE, Topic.DEAD_LETTERS);
        return traffic;
    }

    void add(Entry entry) {
        Message message = entry.message();
        try {
            if (message.topic() == Topic.SAMPLES) {
                agents.add(message, entry.appended());
            } else if (message.topic() == Topic.DEAD_LETTERS) {
                rejections.add(Json.read(message, DeadLetter.class));
            } else if (message.topic() == Topic.NODE_USAGE) {
                unattributed.add(Json.read(message, NodeUsage.class));
            } else if (message.topic() == Topic.ENGINE_STATE) {
                if (message.key().equals(EngineStatus.KEY)) {
                    engine = Json.read(message, EngineStatus.class);
                }
            } else if (message.key().equals(StateChange.POLL)) {
                poll = Json.read(message, Polled.class);
                pollAppended = entry.appended();
            }
        } catch (UnreadableRecordException ignored) {
            // It then counts as missing, which is reported.
        }
    }

    List<Check> checks(Optional<Listing> listing) {
        List<Check> checks = new ArrayList<>();
        checks.add(executor());
        checks.add(engine());
        checks.addAll(disabledPolicies());
        checks.addAll(agents.checks(listing));
        checks.addAll(rejections.checks());
        if (!unattributed.isEmpty()) {
            checks.addAll(unattributed.checks());
        } else if (rejections.isEmpty() && agents.haveReportedFor(RECENT.dividedBy(2))) {
            checks.add(Check.problem(
                    "aggregator",
                    "Samples arrive, but no usage has been made of them in the last " + Durations.format(RECENT) + ".",
                    "Start a server with the role aggregator, or read its log."));
        } else {
            checks.add(Check.skipped(Unattributed.CODE, "No usage has been measured yet."));
        }
        return checks;
    }

    private Check executor() {
        String start = "Start a server with the role executor, or read its log.";
        if (poll == null) {
            return Check.problem(
                    EXECUTOR,
                    "No poll of the scheduler has reached the bus in the last " + Durations.format(RECENT_POLL) + ".",
                    start);
        }
        if (pollAppended.isBefore(poll.began().minus(SLACK))
                || pollAppended.isAfter(poll.due().plus(SLACK))) {
            return Check.problem(
                    "clock",
                    "The executor's clock and the broker's are about " + between(poll.began(), pollAppended)
                            + " apart, so decisions expire too soon or too late.",
                    "Keep the clocks of the servers and the brokers in step, with NTP.");
        }
        if (now.isAfter(poll.due().plus(SLACK))) {
            return Check.problem(EXECUTOR, "The last poll was " + between(pollAppended, now) + " ago.", start);
        }
        return poll.failure() == null
                ? Check.ok(EXECUTOR, "It polled the scheduler " + between(pollAppended, now) + " ago.")
                : Check.problem(
                        EXECUTOR,
                        "Its last poll failed, so no policy acts: " + poll.failure(),
                        "Give the server the account, PATH and variables with which the scheduler answers.");
    }

    private Check engine() {
        if (engine == null) {
            return Check.problem(
                    ENGINE,
                    "No engine has reported in the last " + Durations.format(RECENT) + ", so no policy runs.",
                    "Start a server with the role engine, or read its log.");
        }
        if (engine.standingDown() != null) {
            return Check.problem(
                    ENGINE,
                    "It stands down, and only undoes: " + engine.standingDown(),
                    "Mend the other problems first. It goes on by itself once its data can be believed.");
        }
        return engine.paused() == null
                ? Check.ok(ENGINE, "It reported " + between(engine.time(), now) + " ago.")
                : Check.note(
                        ENGINE,
                        "It is " + engine.paused() + ".",
                        engine.pausedByConfiguration()
                                ? "To go on, remove rails.paused from the configuration."
                                : "To go on, run: corewarden unpause");
    }

    private List<Check> disabledPolicies() {
        return Stream.ofNullable(engine)
                .flatMap(status -> status.policies().stream())
                .filter(policy -> policy.disabled() != null)
                .map(policy -> Check.problem(
                        "policy-disabled",
                        policy.name() + " no longer runs: " + policy.disabled(),
                        "Mend its jar or its rule, and try it with: corewarden check-config. The log has the details."))
                .toList();
    }

    private void read(BusAddress bus, Duration past, Topic... topics) {
        try (TopicReader reader = TopicReader.open(bus, topics)) {
            reader.seek(now.minus(past));
            reader.readToEnd(this::add);
        }
    }

    private static String between(Instant one, Instant other) {
        return Durations.format(Duration.between(one, other).abs().truncatedTo(ChronoUnit.SECONDS));
    }
}
