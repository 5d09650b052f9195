package io.corewarden.aggregator.streams;

import io.corewarden.aggregator.AggregatorSettings;
import io.corewarden.aggregator.node.Grants;
import io.corewarden.aggregator.node.NodeState;
import io.corewarden.aggregator.node.NodeWindows;
import io.corewarden.aggregator.rollup.Piece;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.json.DeadLetter;
import io.corewarden.bus.sample.SampleChecks;
import io.corewarden.bus.sample.SampleGate;
import io.corewarden.bus.usage.NodeUsage;
import java.util.List;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.jspecify.annotations.Nullable;

/**
 * Runs {@link NodeWindows} on one partition of samples and allocations. It forwards {@link Message}s to
 * publish and {@link Handover}s for the second stage. Its timers go by the broker's stamps, so catching up
 * gives the same windows as keeping up.
 */
final class NodeProcessor extends ContextualProcessor<String, byte[], String, Object> {

    static final StreamsStore.Definition<NodeState> NODES = new StreamsStore.Definition<>("nodes", Stored.NODE);
    static final StreamsStore.Definition<Grants> GRANTS = new StreamsStore.Definition<>("grants", Stored.GRANTS);

    /**
     * Besides one each window. The second stage publishes a part at each, and so in step with the cluster's size.
     * Records that close a window do not count: they come all together, and decisions wait for them.
     */
    private static final int RECORDS_A_HEARTBEAT = 200;

    private final String samplesTopic;
    private final AggregatorSettings settings;
    private final SampleChecks checks;

    @SuppressWarnings("NullAway.Init") // Streams calls init first.
    private SampleGate gate;

    @SuppressWarnings("NullAway.Init") // Streams calls init first.
    private NodeWindows windows;

    private long records;

    NodeProcessor(String cluster, AggregatorSettings settings, SampleChecks checks) {
        this.samplesTopic = Topic.SAMPLES.nameIn(cluster);
        this.settings = settings;
        this.checks = checks;
    }

    @Override
    public void init(ProcessorContext<String, Object> context) {
        super.init(context);
        // After a failed transaction the same records come again, and must not be taken for replays.
        gate = checks.gate();
        windows = new NodeWindows(settings, NODES.open(context), GRANTS.open(context));
        context.schedule(
                NodeWindows.SILENCE, PunctuationType.STREAM_TIME, time -> publish(windows.closeSilent(time), time));
        context.schedule(settings.window(), PunctuationType.STREAM_TIME, time -> handOver("", null, time));
    }

    @Override
    public void process(Record<String, byte[]> record) {
        RecordMetadata origin = context().recordMetadata().orElseThrow();
        Topic topic = origin.topic().equals(samplesTopic) ? Topic.SAMPLES : Topic.ALLOCATIONS;
        Message message = Message.received(topic, record.key(), record.value(), record.headers());
        if (topic == Topic.SAMPLES && !admits(message, origin, record.timestamp())) {
            return;
        }
        try {
            List<NodeUsage> closed = windows.accept(message, record.timestamp());
            publish(closed, record.timestamp());
            if (closed.isEmpty() && ++records % RECORDS_A_HEARTBEAT == 0) {
                handOver("", null, record.timestamp());
            }
        } catch (UnreadableRecordException e) {
            DeadLetter letter = DeadLetter.of("aggregator", message, origin.partition(), origin.offset(), e);
            context().forward(UsageTopology.recordOf(letter.toMessage(), record.timestamp()));
        }
    }

    private boolean admits(Message sample, RecordMetadata origin, long brokerMillis) {
        return gate.admits(
                sample,
                origin.partition(),
                origin.offset(),
                brokerMillis,
                letter -> context().forward(UsageTopology.recordOf(letter, brokerMillis)));
    }

    private void publish(List<NodeUsage> closed, long brokerMillis) {
        for (NodeUsage usage : closed) {
            context().forward(UsageTopology.recordOf(usage.toMessage(), brokerMillis));
            Piece.of(usage).forEach(piece -> handOver(piece.user(), piece, brokerMillis));
        }
    }

    private void handOver(String user, @Nullable Piece piece, long brokerMillis) {
        context().forward(new Record<>(user, new Handover(brokerMillis, piece), brokerMillis));
    }
}
