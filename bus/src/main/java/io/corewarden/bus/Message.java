package io.corewarden.bus;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/**
 * One record on the bus, apart from any client library. The services' logic takes and returns these,
 * so the same bytes flow whether Kafka or the simulator carries them.
 *
 * @param value null deletes the key from a table
 */
@SuppressWarnings("ArrayRecordComponent") // Messages are passed on, never compared; a copy would only cost.
public record Message(Topic topic, String key, byte @Nullable [] value, Map<String, String> headers) {

    public Message {
        headers = Map.copyOf(headers);
    }

    public static Message tombstone(Topic topic, String key) {
        return new Message(topic, key, null, Map.of());
    }

    /** A record as Kafka delivered it. A missing key reads as an empty one. */
    public static Message received(Topic topic, @Nullable String key, byte @Nullable [] value, Headers headers) {
        Map<String, String> text = new HashMap<>();
        for (Header header : headers) {
            if (header.value() != null) {
                text.put(header.key(), new String(header.value(), UTF_8));
            }
        }
        return new Message(topic, key == null ? "" : key, value, text);
    }

    public ProducerRecord<String, byte[]> toRecord(String cluster) {
        return toRecord(cluster, null);
    }

    /** For one partition, or with none for that of its key. */
    public ProducerRecord<String, byte[]> toRecord(String cluster, @Nullable Integer partition) {
        ProducerRecord<String, byte[]> record = new ProducerRecord<>(topic.nameIn(cluster), partition, key, value);
        headers.forEach((name, text) -> record.headers().add(name, text.getBytes(UTF_8)));
        return record;
    }
}
