package io.corewarden.server.broker;

import io.corewarden.bus.Topic;
import java.util.Iterator;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.record.DefaultRecordBatch;
import org.apache.kafka.common.record.MemoryRecords;
import org.apache.kafka.common.record.MutableRecordBatch;
import org.apache.kafka.common.record.Record;
import org.apache.kafka.common.utils.BufferSupplier;
import org.apache.kafka.common.utils.CloseableIterator;

/**
 * Limits what compressed records grow to. Kafka limits only their packed size, and a reader sets aside all of a record
 * before it looks at any of it: a few kilobytes of packed zeros would end every reader, again at each restart.
 */
final class Unpacking {

    static final int MAX_BATCH_BYTES = 8 << 20;

    /** A reader takes up to a thousand records at once, so only small ones may pack as well as they like. */
    static final int SMALL_RECORD_BYTES = 64 << 10;

    static final int MAX_RATIO = 20;

    /** One for each of the broker's few request threads. */
    private static final ThreadLocal<BufferSupplier> BUFFERS = ThreadLocal.withInitial(BufferSupplier::create);

    private Unpacking() {}

    /** @throws RecordTooLargeException before more than one record beyond a limit has been unpacked, and none kept */
    static void check(MemoryRecords records) {
        Iterator<MutableRecordBatch> batches = records.batches().iterator();
        // Kafka itself refuses a second batch, and the formats of before 2017.
        if (batches.hasNext() && batches.next() instanceof DefaultRecordBatch batch && batch.isCompressed()) {
            check(batch);
        }
    }

    private static void check(DefaultRecordBatch batch) {
        long all = 0;
        long large = 0;
        try (CloseableIterator<Record> records = batch.skipKeyValueIterator(BUFFERS.get())) {
            while (records.hasNext()) {
                int size = records.next().sizeInBytes();
                all += size;
                large += size > SMALL_RECORD_BYTES ? size : 0;
                if (size > Topic.MAX_RECORD_BYTES) {
                    throw new RecordTooLargeException("a record unpacks to more than 1 MiB. Send a smaller one.");
                }
                if (all > MAX_BATCH_BYTES) {
                    throw new RecordTooLargeException("a batch unpacks to more than 8 MiB. Lower batch.size.");
                }
                if (large > (long) MAX_RATIO * batch.sizeInBytes()) {
                    throw new RecordTooLargeException("records of over 64 KiB unpack to more than " + MAX_RATIO
                            + " times their batch. Send smaller ones, or do not compress them.");
                }
            }
        }
    }
}
