package io.corewarden.bus.json;

import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.text.Text;
import java.util.Arrays;
import java.util.Base64;

/**
 * What could not be read, and why. The whole record stays where it was, at {@code origin}.
 *
 * @param reader the role that refused it
 * @param origin its partition and offset, as {@code 0@1234}
 * @param bytes its size
 * @param head up to 4 KiB of it, in Base64
 */
public record DeadLetter(String reader, String topic, String origin, String key, String cause, int bytes, String head) {

    private static final int HEAD_BYTES = 4096;

    public static DeadLetter of(
            String reader, Message refused, int partition, long offset, UnreadableRecordException why) {
        byte[] value = refused.value() == null ? new byte[0] : refused.value();
        return new DeadLetter(
                reader,
                refused.topic().shortName(),
                partition + "@" + offset,
                Text.printable(refused.key(), 255),
                Text.printable(String.valueOf(why.getMessage()), 500),
                value.length,
                Base64.getEncoder().encodeToString(Arrays.copyOf(value, Math.min(value.length, HEAD_BYTES))));
    }

    public Message toMessage() {
        return Json.message(Topic.DEAD_LETTERS, topic, this);
    }
}
