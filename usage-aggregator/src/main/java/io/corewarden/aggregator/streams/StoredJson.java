package io.corewarden.aggregator.streams;

import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.json.Json;
import java.util.Arrays;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;

/**
 * How the topology writes what only it reads: a format byte, then JSON. Failing to read that back is a bug
 * or a downgrade, not bad input, so it stops the stream rather than lose state.
 */
final class StoredJson {

    private static final byte FORMAT = 1;

    private StoredJson() {}

    static <T> Serde<T> of(Class<T> type) {
        return Serdes.serdeFrom(
                (topic, value) -> value == null ? null : write(value),
                (topic, bytes) -> bytes == null ? null : read(topic, bytes, type));
    }

    private static byte[] write(Object value) {
        byte[] json = Json.bytes(value);
        byte[] bytes = new byte[json.length + 1];
        bytes[0] = FORMAT;
        System.arraycopy(json, 0, bytes, 1, json.length);
        return bytes;
    }

    private static <T> T read(String topic, byte[] bytes, Class<T> type) {
        if (bytes.length == 0 || bytes[0] != FORMAT) {
            throw new SerializationException(topic + " was written by a later release. Run that release.");
        }
        try {
            return Json.read(Arrays.copyOfRange(bytes, 1, bytes.length), type);
        } catch (UnreadableRecordException e) {
            throw new SerializationException(topic + ": " + e.getMessage(), e);
        }
    }
}
