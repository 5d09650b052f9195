package io.corewarden.aggregator.streams;

import io.corewarden.aggregator.AggregatorSettings;
import io.corewarden.aggregator.rollup.DecayedTotal;
import io.corewarden.aggregator.rollup.Piece;
import io.corewarden.aggregator.rollup.RollUps;
import io.corewarden.bus.Message;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;

/** Runs {@link RollUps} on one partition of users. */
final class RollUpProcessor extends ContextualProcessor<String, Handover, String, Message> {

    static final StreamsStore.Definition<Piece> OPEN = new StreamsStore.Definition<>("open-roll-ups", Stored.PIECE);
    static final StreamsStore.Definition<DecayedTotal> TOTALS =
            new StreamsStore.Definition<>("user-totals", Stored.TOTAL);

    private static final int RECORDS_A_HEARTBEAT = 300;

    private final AggregatorSettings settings;

    @SuppressWarnings("NullAway.Init") // Streams calls init first.
    private RollUps rollUps;

    RollUpProcessor(AggregatorSettings settings) {
        this.settings = settings;
    }

    @Override
    public void init(ProcessorContext<String, Message> context) {
        super.init(context);
        rollUps = new RollUps(settings, OPEN.open(context), TOTALS.open(context));
    }

    @Override
    public void process(Record<String, Handover> record) {
        Handover handover = record.value();
        if (handover.piece() != null) {
            rollUps.accept(handover.piece());
            return;
        }
        for (Message message : rollUps.closeDue(handover.brokerMillis(), RECORDS_A_HEARTBEAT)) {
            context().forward(UsageTopology.recordOf(message, record.timestamp()));
        }
    }
}
