package io.corewarden.bus.sample;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Signs one agent's samples with the broker's time, so that a copy is worthless half a minute later. A node's own time
 * of day may be wrong, so the time is taken from the broker's answers and carried on by the monotonic clock.
 */
public final class SampleSigner {

    /** Writes one record, and gives the time that the broker stamped on it. */
    public interface Append<E extends Exception> {
        long append(Message message, int partition) throws E, InterruptedException;
    }

    private final LongSupplier nanos;

    private boolean knowsTime;
    private long stampedMillis;
    private long stampedAtNanos;
    private long lastSignedMillis;

    public SampleSigner(LongSupplier nanos) {
        this.nanos = nanos;
    }

    /**
     * Sends one sample to its node's partition.
     *
     * @param key null sends it unsigned
     * @return false if a clock jumped, so that the aggregator will refuse this record: deliver the sample again
     */
    public <E extends Exception> boolean deliver(
            @Nullable SampleKey key, Message sample, int partitions, Append<E> broker) throws E, InterruptedException {
        int partition = SampleKey.partitionOf(sample.key(), partitions);
        if (key == null) {
            broker.append(sample, partition);
            return true;
        }
        if (!knowsTime) {
            // An empty record asks the time. A sample signed with a guess could be replayed when that time came.
            heard(broker.append(Message.tombstone(Topic.SAMPLES, sample.key()), partition));
        }
        long now = stampedMillis + NANOSECONDS.toMillis(nanos.getAsLong() - stampedAtNanos);
        // The gate takes a small step back for a replay, so the time stands still while the broker's catches up.
        long signed = Signature.isOvertaken(now, lastSignedMillis, now) ? lastSignedMillis : now;
        heard(broker.append(key.sign(sample, partition, signed), partition));
        if (!Signature.isFresh(signed, stampedMillis)
                || Signature.isOvertaken(signed, lastSignedMillis, stampedMillis)) {
            return false;
        }
        lastSignedMillis = signed;
        return true;
    }

    private void heard(long brokerMillis) {
        knowsTime = true;
        stampedMillis = brokerMillis;
        stampedAtNanos = nanos.getAsLong();
    }
}
