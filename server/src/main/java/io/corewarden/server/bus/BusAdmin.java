package io.corewarden.server.bus;

import io.corewarden.bus.BusAddress;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;

/** Kafka's admin client, whose calls wait for their answer and fail with a {@link BusException}. */
public final class BusAdmin implements AutoCloseable {

    /** How long a running broker may take over one question. */
    public static final Duration ANSWER_TIME = Duration.ofSeconds(30);

    private final BusAddress bus;
    private final Admin admin;

    private BusAdmin(BusAddress bus, Admin admin) {
        this.bus = bus;
        this.admin = admin;
    }

    public static BusAdmin open(BusAddress bus) {
        return open(bus, ANSWER_TIME);
    }

    static BusAdmin open(BusAddress bus, Duration answerTime) {
        Map<String, Object> config = bus.clientConfig();
        config.put(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, (int) answerTime.toMillis());
        config.put(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, (int) answerTime.toMillis());
        config.put(AdminClientConfig.METRIC_REPORTER_CLASSES_CONFIG, "");
        try {
            return new BusAdmin(bus, Admin.create(config));
        } catch (KafkaException e) {
            throw Failures.explain(bus, e);
        }
    }

    public <T> T ask(Function<Admin, KafkaFuture<T>> question) {
        return answer(send(question));
    }

    /** For a call with several answers, each of which goes to {@link #answer}. */
    <T> T send(Function<Admin, T> call) {
        return call.apply(admin);
    }

    <T> T answer(KafkaFuture<T> future) {
        try {
            return future.get();
        } catch (ExecutionException e) {
            throw Failures.explain(bus, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new BusException("interrupted while waiting for the bus.", e);
        }
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }
}
