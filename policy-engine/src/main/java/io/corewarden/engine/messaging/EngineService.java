package io.corewarden.engine.messaging;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.engine.EngineStatus;
import io.corewarden.engine.Engine;
import io.corewarden.engine.settings.EngineSettings;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.smallrye.common.annotation.Identifier;
import io.smallrye.reactive.messaging.annotations.Blocking;
import io.smallrye.reactive.messaging.kafka.KafkaConsumerRebalanceListener;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Clock;
import java.util.Collection;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.reactive.messaging.Incoming;

/** Runs the engine if this process has the role. */
@Singleton
@Identifier("engine-feed")
public class EngineService implements KafkaConsumerRebalanceListener {

    private static final Logger LOG = System.getLogger(EngineService.class.getName());

    private final Feed feed;
    private final EngineLoop loop;
    private final Thread thread = new Thread(this::run, "engine");

    EngineService(BusAddress bus, Supplier<EngineSettings> settings) {
        Clock clock = Clock.systemUTC();
        String identity = UUID.randomUUID().toString();
        this.feed = new Feed(bus, new Engine(bus.cluster(), clock, settings), clock, identity);
        this.loop = new EngineLoop(bus, feed, identity);
    }

    void start(@Observes StartupEvent event, @ConfigProperty(name = "corewarden.roles.engine") boolean hasRole) {
        if (hasRole) {
            thread.setDaemon(true);
            thread.start();
        }
    }

    void stop(@Observes ShutdownEvent event) {
        thread.interrupt();
    }

    @Override
    public void onPartitionsAssigned(Consumer<?, ?> consumer, Collection<TopicPartition> partitions) {
        feed.position(consumer, partitions);
    }

    @Incoming("engine-feed")
    @Blocking
    void accept(ConsumerRecords<String, byte[]> records) {
        records.forEach(feed::accept);
    }

    /** As of the last tick; empty before the first, and in a process without the role. It never waits for a tick. */
    public Optional<EngineStatus> status() {
        return feed.status();
    }

    public Totals totals() {
        return loop.totals();
    }

    /** Why it is not ticking, if it is not. */
    public Optional<String> trouble() {
        return loop.trouble();
    }

    Optional<String> standingDown() {
        return feed.standingDown();
    }

    private void run() {
        try {
            loop.run();
            LOG.log(Level.ERROR, "Another engine has taken over this cluster, so this one stops. Run only one.");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return;
        } catch (RuntimeException | Error e) {
            // Its memory may now differ from its topic, and only a restart makes them agree.
            LOG.log(Level.ERROR, "The engine failed, and stops.", e);
        }
        Quarkus.asyncExit(1);
    }
}
