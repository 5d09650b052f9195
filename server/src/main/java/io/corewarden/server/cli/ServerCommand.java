package io.corewarden.server.cli;

import io.corewarden.server.config.BusSettings;
import io.corewarden.server.config.Endpoint;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.Site;
import io.corewarden.server.run.Launch;
import io.corewarden.server.run.Lifetime;
import io.corewarden.server.run.Role;
import io.corewarden.server.run.Server;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "server",
        description = {
            "Run the services.",
            "With no configuration it finds the scheduler, embeds the broker and only observes."
        })
final class ServerCommand implements Callable<Integer>, RunsServices {

    private final Host host;

    @Mixin
    final ConfigOption config = new ConfigOption();

    @Option(
            names = "--roles",
            split = ",",
            paramLabel = "ROLE",
            description = "Which of broker, aggregator, engine, executor and console to run. Default: all,"
                    + " without the broker at a site with its own Kafka.")
    List<Role> roles = new ArrayList<>();

    @Option(
            names = "--http",
            paramLabel = "HOST:PORT",
            description = "Where to serve the console, health checks and metrics. Default: http.listen.")
    @Nullable
    String http;

    ServerCommand(Host host) {
        this.host = host;
    }

    @Override
    public Integer call() {
        Site site = config.site(host);
        Set<Role> chosen = roles(site);
        Launch launch = new Launch(
                site,
                host,
                chosen,
                chosen.contains(Role.EXECUTOR)
                        ? Optional.of(Schedulers.of(site, site.scheduler(), host.environment()))
                        : Optional.empty(),
                http(site),
                Optional.empty());
        try (Lifetime lifetime = Lifetime.begin()) {
            return new Server(launch, lifetime).run(bus -> {});
        }
    }

    private Set<Role> roles(Site site) {
        Set<Role> possible = EnumSet.allOf(Role.class);
        if (site.bus() instanceof BusSettings.External) {
            possible.remove(Role.BROKER);
        }
        if (!possible.containsAll(roles)) {
            throw new UsageException("bus.bootstrap-servers names your own Kafka, so there is no broker to run."
                    + " Take broker out of --roles.");
        }
        return roles.isEmpty() ? possible : EnumSet.copyOf(roles);
    }

    private Endpoint http(Site site) {
        try {
            return http == null ? site.http() : Endpoint.parse(http, site.http().port());
        } catch (IllegalArgumentException e) {
            throw new UsageException("--http: " + e.getMessage(), e);
        }
    }
}
