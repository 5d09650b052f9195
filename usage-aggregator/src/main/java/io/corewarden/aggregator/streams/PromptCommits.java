package io.corewarden.aggregator.streams;

import io.corewarden.bus.Message;
import java.time.Duration;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;

/**
 * Passes results on, and asks for a commit soon after, since nobody sees them until then. A commit costs the same for
 * one record as for a thousand: so a small site, where that is most of the work, lets its few wait a little longer.
 */
final class PromptCommits extends ContextualProcessor<String, Message, String, Message> {

    private static final Duration LOOK_EVERY = Duration.ofMillis(250);
    private static final long LONGEST_WAIT_MILLIS = 1000;
    private static final int MANY = 20;

    private int waiting;
    private int lastCommitted;
    private long waitingSince;

    @Override
    public void init(ProcessorContext<String, Message> context) {
        super.init(context);
        context.schedule(LOOK_EVERY, PunctuationType.WALL_CLOCK_TIME, this::look);
    }

    @Override
    public void process(Record<String, Message> record) {
        if (waiting++ == 0) {
            waitingSince = context().currentSystemTimeMs();
        }
        context().forward(record);
    }

    /** The last few of a burst count as many. */
    private void look(long now) {
        if (waiting > 0 && (waiting + lastCommitted >= MANY || now - waitingSince >= LONGEST_WAIT_MILLIS)) {
            context().commit();
            lastCommitted = waiting;
            waiting = 0;
        }
    }
}
