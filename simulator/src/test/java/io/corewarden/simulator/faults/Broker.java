package io.corewarden.simulator.faults;

import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.UnreadableRecordException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The topics, as lists of the real records. Samples and allocations share one, as they share the aggregator's task. */
final class Broker {

    /**
     * A record.
     *
     * @param stamp by the broker's clock
     * @param truth what its writer knew, for the audits alone; may be null
     */
    record Stored(Message message, long stamp, long written, Object truth) {}

    @FunctionalInterface
    interface Reading<T> {
        T get() throws UnreadableRecordException;
    }

    private final World world;
    private final Map<Topic, List<Stored>> topics = new EnumMap<>(Topic.class);

    Broker(World world) {
        this.world = world;
    }

    void write(Message message) {
        write(message, null);
    }

    void write(Message message, Object truth) {
        read(message.topic() == Topic.ALLOCATIONS ? Topic.SAMPLES : message.topic())
                .add(new Stored(message, world.brokerClock.millis(), world.now(), truth));
    }

    List<Stored> read(Topic topic) {
        return topics.computeIfAbsent(topic, empty -> new ArrayList<>());
    }

    boolean isAway() {
        return world.weather.has(Fault.BUS_IS_AWAY);
    }

    static <T> T surely(Reading<T> reading) {
        try {
            return reading.get();
        } catch (UnreadableRecordException e) {
            throw new IllegalStateException("a service wrote what cannot be read: " + e.getMessage(), e);
        }
    }
}
