package io.corewarden.benchmarks.pipeline;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Topic;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.json.Json;
import io.corewarden.server.bus.TopicReader;
import java.util.function.Consumer;

/** What an aggregator has committed. */
final class Results {

    private Results() {}

    static <T> void each(BusAddress bus, Topic topic, Class<T> type, Consumer<T> visitor) {
        try (TopicReader reader = TopicReader.open(bus, topic)) {
            reader.readToEnd(entry -> {
                try {
                    visitor.accept(Json.read(entry.message(), type));
                } catch (UnreadableRecordException e) {
                    throw new IllegalStateException(e);
                }
            });
        }
    }

    /** Allows for rounding, and is far too little for one sample. */
    static void requireClose(String what, double found, double expected) {
        if (Math.abs(found - expected) > 0.01 + expected * 1e-8) {
            throw new IllegalStateException(what + " are " + found + ", and should be " + expected + ".");
        }
    }
}
