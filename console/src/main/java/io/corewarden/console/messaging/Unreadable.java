package io.corewarden.console.messaging;

import io.corewarden.bus.text.Text;
import java.lang.System.Logger.Level;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Counts the records that were passed over, and logs the first few. */
final class Unreadable {
    private static final System.Logger LOG = System.getLogger(Unreadable.class.getName());
    private static final int MAX_LOGGED = 10;

    private final AtomicLong count = new AtomicLong();

    void note(ConsumerRecord<?, ?> record, Exception why) {
        if (count.incrementAndGet() <= MAX_LOGGED) {
            LOG.log(
                    Level.WARNING,
                    "The console passed over record %d@%d of %s: %s"
                            .formatted(
                                    record.partition(),
                                    record.offset(),
                                    record.topic(),
                                    Text.printable(String.valueOf(why.getMessage()), 300)));
        }
    }

    long count() {
        return count.get();
    }
}
