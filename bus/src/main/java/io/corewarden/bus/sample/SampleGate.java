package io.corewarden.bus.sample;

import io.corewarden.bus.Message;
import java.util.function.Consumer;

/** Stands before one partition of samples, so that nothing parses or remembers what a node did not say. */
public interface SampleGate {

    /**
     * Whether the record is a sample that the node in its key, or the fleet, has just sent to this partition.
     *
     * @param deadLetters is given at most one a minute for each kind of {@link Rejection}
     */
    boolean admits(Message sample, int partition, long offset, long brokerMillis, Consumer<Message> deadLetters);
}
