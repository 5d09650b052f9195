package io.corewarden.server.run;

import io.corewarden.aggregator.AggregatorSettings;
import io.corewarden.bus.BusAddress;
import io.corewarden.bus.sample.SampleChecks;
import io.corewarden.console.access.ConsoleSettings;
import io.corewarden.console.access.Tokens;
import io.corewarden.executor.ExecutorRuntime;
import io.corewarden.server.broker.SigningSecretFile;
import io.corewarden.server.config.BusSettings;
import io.corewarden.server.config.Site;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.smallrye.common.annotation.Identifier;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.jspecify.annotations.Nullable;

/** Offers the services' beans what was made before Quarkus started. */
@Singleton
class Wiring {

    private static volatile @Nullable Running handedOver;
    private static volatile @Nullable SampleChecks sampleChecks;

    private final Running running = Objects.requireNonNull(handedOver, "Quarkus must be started by Server");
    private final Reloader reloader =
            new Reloader(running.launch().site(), running.launch().host());
    private final ConsoleDesk desk = new ConsoleDesk();
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "reload"));

    /** Fails here, and so with one clear message, if an aggregator has no secret: it would reject every sample. */
    static void handOver(Running running) {
        Site site = running.launch().site();
        if (running.launch().roles().contains(Role.AGGREGATOR)) {
            SigningSecretFile secrets = SigningSecretFile.of(site);
            // An embedded broker has made it, though perhaps on another host.
            if (site.bus() instanceof BusSettings.External) {
                secrets.makeIfMissing();
            }
            sampleChecks = new SampleChecks(site.cluster(), secrets.watch());
        }
        handedOver = running;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It repeats until the timer stops.
    void start(@Observes StartupEvent event) {
        if (running.launch().roles().contains(Role.ENGINE)) {
            timer.scheduleWithFixedDelay(reloader::check, 0, 1, TimeUnit.SECONDS);
        }
        if (running.launch().roles().contains(Role.CONSOLE)) {
            desk.start(running);
        }
        running.onStart().run();
    }

    /** The executor stops before the channels do, so that it does not take their end for an outage. */
    void stop(@Observes ShutdownEvent event) {
        timer.shutdownNow();
        if (running.executor() != null) {
            running.executor().close();
        }
        desk.stop();
    }

    @Produces
    Launch launch() {
        return running.launch();
    }

    @Produces
    BusAddress bus() {
        return running.bus();
    }

    /**
     * Quarkus gives these to every Kafka client. As a bean, the secrets never become system properties. Some clients
     * get only the keys that Quarkus knows, and so no {@code config.providers}: their values are looked up here.
     */
    @Produces
    @Singleton
    @Identifier("default-kafka-broker")
    Map<String, Object> kafka() {
        Map<String, Object> resolved =
                new AbstractConfig(new ConfigDef(), running.bus().clientConfig(), false).originals();
        resolved.keySet().removeIf(key -> key.startsWith(AbstractConfig.CONFIG_PROVIDERS_CONFIG));
        return resolved;
    }

    @Produces
    @Singleton
    ConsoleSettings console() {
        return new Front(running.launch()).settings();
    }

    @Produces
    ConsoleDesk desk() {
        return desk;
    }

    @Produces
    Tokens tokens() {
        return new TokenFiles(running.launch().site());
    }

    @Produces
    AggregatorSettings usage() {
        return running.launch().site().usage();
    }

    @Produces
    SampleChecks sampleChecks() {
        return Objects.requireNonNull(sampleChecks, "this process has no aggregator role");
    }

    @Produces
    Reloader engineSettings() {
        return reloader;
    }

    @Produces
    @Singleton
    ExecutorRuntime executor() {
        return Objects.requireNonNull(running.executor(), "this process has no executor role");
    }
}
