package io.corewarden.executor.messaging;

import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.executor.ExecutorRuntime;
import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import java.io.UncheckedIOException;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.eclipse.microprofile.reactive.messaging.Incoming;

/** Hands over decisions one at a time and in order. A decision is acknowledged only once it is in the journal. */
@Singleton
class DecisionChannel {

    private static final long RETRY_MILLIS = 1000;

    /** Looked up late, since a process without the role has none. */
    private final Instance<ExecutorRuntime> executor;

    DecisionChannel(Instance<ExecutorRuntime> executor) {
        this.executor = executor;
    }

    @Incoming("decisions")
    @Blocking
    void accept(ConsumerRecord<String, byte[]> record) throws InterruptedException {
        Message message = Message.received(Topic.DECISIONS, record.key(), record.value(), record.headers());
        while (true) {
            try {
                executor.get().handle(message, record.partition(), record.offset());
                return;
            } catch (UncheckedIOException journalTrouble) {
                // The executor reports it. Failing here would close the channel for good over a full disk.
                Thread.sleep(RETRY_MILLIS);
            }
        }
    }
}
