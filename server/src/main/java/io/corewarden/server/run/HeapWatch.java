package io.corewarden.server.run;

import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryNotificationInfo;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import javax.management.NotificationEmitter;

/** Says that a cluster is outgrowing the heap, while there is still time to raise it. */
@Singleton
class HeapWatch {

    private static final Logger LOG = System.getLogger(HeapWatch.class.getName());
    private static final int FULL_PERCENT = 85;
    private static final Duration REPEAT = Duration.ofHours(1);

    private Instant quietUntil = Instant.MIN;

    void start(@Observes StartupEvent event) {
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            // Of the heap's pools, only that of long-lived objects takes both kinds of threshold.
            if (pool.getType() == MemoryType.HEAP
                    && pool.isUsageThresholdSupported()
                    && pool.isCollectionUsageThresholdSupported()
                    && pool.getUsage().getMax() > 0) {
                pool.setCollectionUsageThreshold(pool.getUsage().getMax() / 100 * FULL_PERCENT);
            }
        }
        ((NotificationEmitter) ManagementFactory.getMemoryMXBean())
                .addNotificationListener(
                        (notice, nothing) -> warning(
                                        Instant.now(), Runtime.getRuntime().maxMemory())
                                .ifPresent(text -> LOG.log(Level.WARNING, text)),
                        notice -> notice.getType().equals(MemoryNotificationInfo.MEMORY_COLLECTION_THRESHOLD_EXCEEDED),
                        null);
    }

    /** For a heap that a collection has left nearly full. */
    synchronized Optional<String> warning(Instant now, long heapBytes) {
        if (now.isBefore(quietUntil)) {
            return Optional.empty();
        }
        quietUntil = now.plus(REPEAT);
        long doubledMib = 256 * ((2 * (heapBytes >> 20) + 255) / 256);
        return Optional.of("The heap is nearly full, and the server will exit if it runs out. Restart it with -Xmx"
                + doubledMib + "m in COREWARDEN_JAVA_OPTS, or as docs/performance.md advises for the cluster's size.");
    }
}
