package io.corewarden.server.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.aggregator.AggregatorSettings;
import io.corewarden.aggregator.Store;
import io.corewarden.aggregator.node.Grants;
import io.corewarden.aggregator.node.NodeState;
import io.corewarden.aggregator.node.NodeWindows;
import io.corewarden.aggregator.rollup.Piece;
import io.corewarden.aggregator.rollup.RollUps;
import io.corewarden.aggregator.streams.Stored;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.control.Exemption;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.json.Json;
import io.corewarden.bus.sample.SampleChecks;
import io.corewarden.bus.sample.Samples;
import io.corewarden.bus.sample.SigningSecrets;
import io.corewarden.bus.state.Allocation;
import io.corewarden.bus.state.Node;
import io.corewarden.bus.state.StateChange;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.engine.Engine;
import io.corewarden.engine.proposal.Arrival;
import io.corewarden.engine.settings.EngineSettings;
import io.corewarden.engine.settings.SettingsFile;
import io.corewarden.simulator.SimulatedAgent;
import io.corewarden.simulator.Workload;
import io.corewarden.testing.fuzz.Parser;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Serde;

/** What comes over the bus. What outsiders write is followed to its result, which the next reader must take. */
final class RecordParsers {

    private static final Instant NOW = Instant.parse("2026-03-02T09:00:00Z");
    private static final Clock CLOCK = Clock.fixed(NOW, ZoneOffset.UTC);
    private static final Message SAMPLE = sample(NOW);
    private static final Message ALLOCATION = new Allocation(
                    "node01", 4, 0, List.of(new Allocation.Grant("7", "0-17", "7", "alice", null, 2)))
            .toMessage();
    private static final Message EXEMPTION =
            new Exemption(Exemption.Scope.JOB, "7", "overuse", NOW.plusSeconds(60), "admin", "why").toMessage();
    private static final Message DECISION = new Decision(
                    "d",
                    NOW,
                    NOW,
                    "overuse",
                    Action.SUSPEND,
                    Mode.ENFORCE,
                    new Subject("7", "0-17", "alice", "node01"),
                    "cpu",
                    "Why.",
                    Map.of("used", 2.5),
                    "Ask for more.",
                    new Decision.Next(Action.TERMINATE, 60),
                    NOW)
            .toMessage("lab");
    private static final SigningSecrets SECRETS = SigningSecrets.parse("s".repeat(32));
    private static final EngineSettings PROPOSING =
            EngineSettings.read(SettingsFile.parse("site", "proposals: {idle: {steps: [{after: 0s, do: notify}]}}")
                    .root());

    private RecordParsers() {}

    static List<Parser> all() throws UnreadableRecordException {
        Store<NodeState> nodes = Store.inMemory();
        Store<Grants> grants = Store.inMemory();
        NodeWindows windows = new NodeWindows(AggregatorSettings.DEFAULTS, nodes, grants);
        windows.accept(ALLOCATION, NOW.toEpochMilli() - 30_000);
        windows.accept(sample(NOW.minusSeconds(25)), NOW.toEpochMilli() - 25_000);
        NodeUsage window = windows.accept(SAMPLE, NOW.toEpochMilli()).get(0);
        String signature =
                SECRETS.keyFor("lab", "node01").sign(SAMPLE, 0, 0).headers().get("signature");
        return List.of(
                record(Parser.ofBytes("sample", bytes -> aggregate(ALLOCATION, holding(SAMPLE, bytes))))
                        .from(SAMPLE.value()),
                record(Parser.ofBytes("allocation", bytes -> aggregate(holding(ALLOCATION, bytes), SAMPLE)))
                        .from(ALLOCATION.value()),
                Parser.ofText("signature", text -> {
                            Message signed =
                                    new Message(Topic.SAMPLES, SAMPLE.key(), SAMPLE.value(), Map.of("signature", text));
                            if (new SampleChecks("lab", () -> SECRETS).gate().admits(signed, 0, 0, 0, letter -> {})) {
                                assertThat(text).endsWith(signature.substring(signature.lastIndexOf(':')));
                            }
                        })
                        .from(signature),
                Parser.ofBytes("proposal", RecordParsers::propose).from("""
                                {"id": "p-1", "policy": "idle", "subject": {"node": "node01", "user": "alice"},
                                 "code": "idle", "reason": "It idles.", "harming": true, "advice": "Ask for less.",
                                 "evidence": {"used": 0.1, "of": [1, {"a": null}]}, "expires": "2026-03-02T09:10:00Z"}
                                """),
                record(Parser.ofBytes("decision", bytes -> Decision.read(holding(DECISION, bytes))))
                        .from(DECISION.value()),
                toEngine("exemption", EXEMPTION),
                toEngine("window", window.toMessage()),
                stored("node's state", Stored.NODE, nodes.get("node01").orElseThrow()),
                stored("grants", Stored.GRANTS, grants.get("node01").orElseThrow()),
                stored("roll-up", Stored.PIECE, Piece.of(window).get(0)));
    }

    private static <T> Parser stored(String name, Serde<T> serde, T example) {
        return Parser.ofBytes(name, bytes -> serde.deserializer().deserialize("store", bytes))
                .refusingWith(SerializationException.class)
                .from(serde.serializer().serialize("store", example));
    }

    private static Parser toEngine(String name, Message example) {
        return record(Parser.ofBytes(name, bytes -> {
                    Engine engine = engine();
                    engine.accept(holding(example, bytes));
                    engine.tick();
                }))
                .from(example.value());
    }

    private static Engine engine() {
        Engine engine = new Engine("lab", CLOCK, () -> PROPOSING);
        engine.accept(new StateChange.NodeListed("g", new Node("node01", 4, true, List.of())));
        engine.accept(new StateChange.Polled("g", NOW, NOW.plusSeconds(60), 0, 1, null));
        return engine;
    }

    private static Parser record(Parser parser) {
        return parser.refusingWith(UnreadableRecordException.class);
    }

    private static Message holding(Message message, byte[] value) {
        return new Message(message.topic(), message.key(), value, message.headers());
    }

    private static Message sample(Instant end) {
        return Samples.message(new SimulatedAgent("node01", 2, 2, 1L << 30)
                .sample(
                        end,
                        Duration.ofSeconds(5),
                        List.of(
                                new SimulatedAgent.Tenant("7", "alice", 1, Workload.ranks(3)),
                                new SimulatedAgent.Tenant("", "bob", 0, Workload.ranks(1)))));
    }

    private static void aggregate(Message allocation, Message sample) throws UnreadableRecordException {
        AggregatorSettings settings = AggregatorSettings.DEFAULTS;
        NodeWindows windows = new NodeWindows(settings, Store.inMemory(), Store.inMemory());
        RollUps rollUps = new RollUps(settings, Store.inMemory(), Store.inMemory());
        long now = NOW.toEpochMilli();
        long later = NOW.plusSeconds(600).toEpochMilli();
        windows.accept(allocation, now - 10_000);
        List<NodeUsage> closed = new ArrayList<>(windows.accept(sample(NOW.minusSeconds(5)), now - 5_000));
        closed.addAll(windows.accept(sample, now));
        closed.addAll(windows.closeSilent(later));
        for (NodeUsage usage : closed) {
            try {
                Json.read(usage.toMessage(), NodeUsage.class);
            } catch (UnreadableRecordException e) {
                throw new AssertionError("the engine could not read this window", e);
            }
            assertThat(usage.coverage()).isBetween(0.0, 1.0);
            assertThat(usage.runs()).allMatch(run -> run.used() >= 0 && run.demand() >= 0 && run.memoryBytes() >= 0);
            assertThat(usage.hardware().availableMemoryBytes()).isNotNegative();
            Piece.of(usage).forEach(rollUps::accept);
        }
        rollUps.closeDue(later);
    }

    /** A proposal is answered or put among the dead letters, so nothing may be thrown at all. */
    private static void propose(byte[] bytes) throws UnreadableRecordException {
        Engine engine = engine();
        engine.proposals().add(new Arrival(new Message(Topic.PROPOSALS, "", bytes, Map.of()), 0, NOW));
        Engine successor = new Engine("lab", CLOCK, () -> PROPOSING);
        for (Message written : engine.tick()) {
            if (written.topic() == Topic.ENGINE_STATE) {
                successor.accept(written);
            }
        }
    }
}
