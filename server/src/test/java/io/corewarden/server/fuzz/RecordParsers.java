package io.corewarden.server.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.aggregator.AggregatorSettings;
import io.corewarden.aggregator.Store;
import io.corewarden.aggregator.node.NodeState;
import io.corewarden.aggregator.node.NodeWindows;
import io.corewarden.aggregator.rollup.Piece;
import io.corewarden.aggregator.rollup.RollUps;
import io.corewarden.aggregator.streams.Stored;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.UnreadableRecordException;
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

/** What comes over the bus. What outsiders write is followed to its result, which the next reader must take. */
final class RecordParsers {

    private static final Instant NOW = Instant.parse("2026-03-02T09:00:00Z");
    private static final Message SAMPLE = sample(NOW);
    private static final Message ALLOCATION = new Allocation(
                    "node01", 4, 0, List.of(new Allocation.Grant("7", "0-17", "7", "alice", null, 2)))
            .toMessage();
    private static final SigningSecrets SECRETS = SigningSecrets.parse("s".repeat(32));
    private static final EngineSettings PROPOSING =
            EngineSettings.read(SettingsFile.parse("site", "proposals: {idle: {steps: [{after: 0s, do: notify}]}}")
                    .root());

    private RecordParsers() {}

    static List<Parser> all() {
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
                Parser.ofBytes(
                                "aggregator's state",
                                bytes -> Stored.NODE.deserializer().deserialize("nodes", bytes))
                        .refusingWith(SerializationException.class)
                        .from(nodeState()));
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

    private static byte[] nodeState() {
        Store<NodeState> nodes = Store.inMemory();
        try {
            new NodeWindows(AggregatorSettings.DEFAULTS, nodes, Store.inMemory()).accept(SAMPLE, NOW.toEpochMilli());
        } catch (UnreadableRecordException e) {
            throw new AssertionError(e);
        }
        return Stored.NODE.serializer().serialize("nodes", nodes.get("node01").orElseThrow());
    }

    /** A proposal is answered or put among the dead letters, so nothing may be thrown at all. */
    private static void propose(byte[] bytes) throws UnreadableRecordException {
        Clock clock = Clock.fixed(NOW, ZoneOffset.UTC);
        Engine engine = new Engine("lab", clock, () -> PROPOSING);
        engine.accept(new StateChange.NodeListed("g", new Node("node01", 4, true, List.of())));
        engine.accept(new StateChange.Polled("g", NOW, NOW.plusSeconds(60), 0, 1, null));
        engine.proposals().add(new Arrival(new Message(Topic.PROPOSALS, "", bytes, Map.of()), 0, NOW));
        Engine successor = new Engine("lab", clock, () -> PROPOSING);
        for (Message written : engine.tick()) {
            if (written.topic() == Topic.ENGINE_STATE) {
                successor.accept(written);
            }
        }
    }
}
