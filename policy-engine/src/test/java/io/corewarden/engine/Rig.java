package io.corewarden.engine;

import io.corewarden.api.PolicyFactory;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.engine.EngineStatus;
import io.corewarden.bus.json.Json;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Node;
import io.corewarden.bus.state.Request;
import io.corewarden.bus.state.StateChange;
import io.corewarden.engine.proposal.Arrival;
import io.corewarden.engine.settings.EngineSettings;
import io.corewarden.engine.settings.SettingsFile;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** An engine on topics that are lists, beside an executor that polls every second and applies everything. */
final class Rig {

    static final Instant START = Instant.parse("2026-01-05T10:00:00Z");

    Instant now = START;
    boolean polling = true;
    EngineSettings settings;
    Engine engine;

    private final Clock clock = ((InstantSource) () -> now).withZone(ZoneOffset.UTC);
    private final List<Message> log = new ArrayList<>();
    private final List<Arrival> proposals = new ArrayList<>();
    private final Set<String> jobs = new HashSet<>();

    Rig(String yaml, PolicyFactory... factories) {
        configure(yaml, factories);
        restart();
        publish(new StateChange.NodeListed("g", new Node("Node01", 64, true, List.of("q"))).toMessage());
        list("1", "alice", JobState.RUNNING);
        list("2", "bob", JobState.RUNNING);
    }

    void configure(String yaml, PolicyFactory... factories) {
        SettingsFile file = SettingsFile.parse("site.yaml", yaml);
        settings = EngineSettings.read(file.root(), List.of(factories));
        file.rejectUnknownKeys();
    }

    /** A new engine, which knows only what the topics tell it. */
    void restart() {
        engine = new Engine("lab", clock, () -> settings);
        log.stream()
                .filter(message -> message.topic() == Topic.ENGINE_STATE || Engine.INPUTS.contains(message.topic()))
                .forEach(this::deliver);
    }

    void list(String id, String user, JobState state) {
        boolean waits = state == JobState.QUEUED;
        Job.Run run = waits ? null : new Job.Run("r", id, START, List.of(new Job.Placement("Node01", 1)));
        jobs.add(id);
        publish(new StateChange.JobListed(
                        "g",
                        new Job(
                                id,
                                "n",
                                user,
                                null,
                                null,
                                null,
                                "q",
                                state,
                                1,
                                START,
                                run,
                                waits ? Request.ANY_NODE : null,
                                List.of()))
                .toMessage());
    }

    void publish(Message message) {
        log.add(message);
        if (Engine.INPUTS.contains(message.topic())) {
            deliver(message);
        }
    }

    void propose(String json) {
        Message message = new Message(Topic.PROPOSALS, "", json.getBytes(StandardCharsets.UTF_8), Map.of());
        proposals.add(new Arrival(message, proposals.size(), now));
    }

    void advance(int seconds) {
        for (int second = 0; second < seconds; second++) {
            tick().forEach(this::commit);
        }
    }

    /** What the next second would write. */
    List<Message> tick() {
        now = now.plusSeconds(1);
        if (polling) {
            publish(new StateChange.Polled("g", now, now.plusSeconds(15), jobs.size(), 1, null).toMessage());
        }
        proposals.stream()
                .skip(engine.proposals().nextOffset())
                .limit(engine.proposals().room())
                .forEach(engine.proposals()::add);
        return engine.tick();
    }

    private void commit(Message message) {
        publish(message);
        if (message.topic() == Topic.DECISIONS) {
            Decision decision = read(message, Decision.class);
            Outcome.Status status = decision.mode() == Mode.ENFORCE ? Outcome.Status.APPLIED : Outcome.Status.OBSERVED;
            publish(new Outcome(decision.id(), now, decision.action(), decision.subject(), status, "")
                    .toMessage("lab"));
        }
    }

    List<Message> on(Topic topic) {
        return log.stream().filter(message -> message.topic() == topic).toList();
    }

    <T> List<T> on(Topic topic, Class<T> type) {
        return on(topic).stream().map(message -> read(message, type)).toList();
    }

    List<Decision> decisions() {
        return on(Topic.DECISIONS, Decision.class);
    }

    List<Action> actions() {
        return decisions().stream().map(Decision::action).toList();
    }

    EngineStatus.PolicyStatus status(String policy) {
        return engine.status().orElseThrow().policies().stream()
                .filter(status -> status.name().equals(policy))
                .findFirst()
                .orElseThrow();
    }

    private static <T> T read(Message message, Class<T> type) {
        try {
            return Json.read(message, type);
        } catch (UnreadableRecordException e) {
            throw new AssertionError(e);
        }
    }

    private void deliver(Message message) {
        try {
            engine.accept(message);
        } catch (UnreadableRecordException e) {
            throw new AssertionError(e);
        }
    }
}
