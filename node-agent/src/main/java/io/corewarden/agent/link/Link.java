package io.corewarden.agent.link;

import io.corewarden.bus.Message;
import java.io.IOException;

/**
 * Writes one record at a time to the samples topic, and gives up within seconds. Kafka's refusals are thrown as its
 * own exceptions, or as their causes. After any failure, close it and open another.
 */
public interface Link extends AutoCloseable {

    /** A link that worked has stopped working, as when a leader moves or a session ends. A new one may well work. */
    final class StaleException extends IOException {
        private static final long serialVersionUID = 1;

        public StaleException(Throwable cause) {
            super(cause);
        }
    }

    /** How many partitions the topic has. The first call reaches the broker. */
    int partitions() throws IOException, InterruptedException;

    /** Returns the time that the record bears, once every replica in step has it. */
    long append(Message message, int partition) throws IOException, InterruptedException;

    @Override
    void close();
}
