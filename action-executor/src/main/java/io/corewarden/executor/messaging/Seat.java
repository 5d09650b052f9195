package io.corewarden.executor.messaging;

import io.corewarden.executor.ExecutorRuntime;
import io.quarkus.runtime.Quarkus;
import io.smallrye.common.annotation.Identifier;
import io.smallrye.reactive.messaging.kafka.KafkaConsumerRebalanceListener;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.Collection;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;

/**
 * The decisions have one partition, so Kafka gives them to one executor. One that is left without stops: it started in
 * the same moment as another, or was replaced while it could not reach the bus.
 */
@Singleton
@Identifier("executor-seat")
class Seat implements KafkaConsumerRebalanceListener {

    private static final Logger LOG = System.getLogger(Seat.class.getName());

    /** Looked up late, since a process without the role has none. */
    private final Instance<ExecutorRuntime> executor;

    private volatile boolean held;
    private volatile boolean joined;

    Seat(Instance<ExecutorRuntime> executor) {
        this.executor = executor;
    }

    @Override
    public void onPartitionsAssigned(Consumer<?, ?> consumer, Collection<TopicPartition> added) {
        held = !consumer.assignment().isEmpty();
        if (!held && hasPartitions(consumer)) {
            LOG.log(Level.ERROR, "Another executor takes this cluster's decisions, so this one stops. Run only one.");
            Quarkus.asyncExit(1);
        } else if (joined) {
            // Another has come or gone, and may have published meanwhile. Its going is always the last change.
            executor.get().republish();
        }
        joined = true;
    }

    @Override
    public void onPartitionsRevoked(Consumer<?, ?> consumer, Collection<TopicPartition> revoked) {
        if (!revoked.isEmpty()) {
            held = false;
        }
    }

    boolean isHeld() {
        return held;
    }

    /** A topic that was deleted leaves every executor without. */
    private static boolean hasPartitions(Consumer<?, ?> consumer) {
        return consumer.subscription().stream()
                .anyMatch(topic -> !consumer.partitionsFor(topic).isEmpty());
    }
}
