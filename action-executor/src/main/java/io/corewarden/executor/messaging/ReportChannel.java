package io.corewarden.executor.messaging;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Message;
import io.corewarden.executor.Bus;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.eclipse.microprofile.reactive.messaging.Channel;
import org.eclipse.microprofile.reactive.messaging.Emitter;
import org.eclipse.microprofile.reactive.messaging.OnOverflow;

/** Carries polls, outcomes and dead letters. A bean of its own: an emitter on a disabled channel breaks its bean. */
@ApplicationScoped
class ReportChannel implements Bus {

    /** Each of the executor's three threads has at most this many on their way. */
    private static final int BATCH = 500;

    private final String cluster;
    private final Emitter<ProducerRecord<String, byte[]>> emitter;

    ReportChannel(
            BusAddress bus,
            @Channel("executor-reports") @OnOverflow(value = OnOverflow.Strategy.BUFFER, bufferSize = 4 * BATCH)
                    Emitter<ProducerRecord<String, byte[]>> emitter) {
        this.cluster = bus.cluster();
        this.emitter = emitter;
    }

    @Override
    public void send(List<Message> messages) throws ExecutionException, InterruptedException {
        for (int from = 0; from < messages.size(); from += BATCH) {
            CompletableFuture.allOf(messages.subList(from, Math.min(messages.size(), from + BATCH)).stream()
                            .map(message ->
                                    emitter.send(message.toRecord(cluster)).toCompletableFuture())
                            .toArray(CompletableFuture<?>[]::new))
                    .get();
        }
    }
}
