package io.corewarden.server.metrics;

import io.corewarden.bus.sample.SampleChecks;
import io.corewarden.console.ask.Desk;
import io.corewarden.engine.messaging.EngineService;
import io.corewarden.executor.ExecutorRuntime;
import io.corewarden.server.run.Launch;
import io.corewarden.server.run.Role;
import io.prometheus.client.Collector;
import io.prometheus.client.CollectorRegistry;
import io.smallrye.common.annotation.Identifier;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;
import org.apache.kafka.streams.KafkaStreams;

/** Adds the metrics of this process's roles to {@code /q/metrics}. They are read at each scrape, and cost nothing between. */
@Singleton
class SiteMetrics extends Collector implements Collector.Describable {

    private final Launch launch;
    private final Instance<KafkaStreams> aggregator;
    private final Instance<SampleChecks> sampleChecks;
    private final Instance<EngineService> engine;
    private final Instance<ExecutorRuntime> executor;
    private final Instance<Desk> console;

    SiteMetrics(
            Launch launch,
            Instance<KafkaStreams> aggregator,
            Instance<SampleChecks> sampleChecks,
            @Identifier("engine-feed") Instance<EngineService> engine,
            Instance<ExecutorRuntime> executor,
            Instance<Desk> console) {
        this.launch = launch;
        this.aggregator = aggregator;
        this.sampleChecks = sampleChecks;
        this.engine = engine;
        this.executor = executor;
        this.console = console;
    }

    /** Micrometer serves this registry, and adds the JVM's metrics to it. */
    @Produces
    @Singleton
    CollectorRegistry registry() {
        CollectorRegistry registry = new CollectorRegistry(true);
        registry.register(this);
        return registry;
    }

    /** Nothing, or the registry would scrape the roles before they have started. */
    @Override
    public List<MetricFamilySamples> describe() {
        return List.of();
    }

    /** One at a time: anybody may ask, and on a large cluster the console's totals take a while. */
    @Override
    public synchronized List<MetricFamilySamples> collect() {
        String cluster = launch.site().cluster();
        Scrape scrape = new Scrape(cluster);
        for (Role role : launch.roles()) {
            scrape.role(role.label(), () -> switch (role) {
                case BROKER -> BrokerMetrics.read(launch.site(), scrape);
                case AGGREGATOR -> AggregatorMetrics.read(cluster, aggregator.get(), sampleChecks.get(), scrape);
                case ENGINE -> EngineMetrics.read(engine.get(), scrape);
                case EXECUTOR -> ExecutorMetrics.read(executor.get(), scrape);
                case CONSOLE -> ConsoleMetrics.read(console.get(), scrape);
            });
        }
        ProcessHandle.current()
                .info()
                .totalCpuDuration()
                .ifPresent(cpu -> scrape.counter("process_cpu_seconds_total", "CPU time of this process.")
                        .is(cpu.toMillis() / 1e3));
        scrape.gauge("build_info", "Always 1. The label has the version.", "version")
                .is(1, Objects.requireNonNullElse(SiteMetrics.class.getPackage().getImplementationVersion(), ""));
        return scrape.families();
    }
}
