package io.corewarden.server.run;

import io.corewarden.aggregator.streams.UsageTopology;
import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Topic;
import io.corewarden.engine.Engine;
import io.corewarden.server.config.Endpoint;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.SiteCertificate;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The Quarkus settings that depend on the site. The rest are in application.properties. None is a secret. */
final class QuarkusSettings {

    private QuarkusSettings() {}

    static Map<String, String> of(Launch launch, BusAddress bus, Optional<SiteCertificate> certificate) {
        String prefix = Topic.prefix(bus.cluster());
        Map<String, String> settings = new HashMap<>();
        for (Role role : Role.values()) {
            settings.put(
                    "corewarden.roles." + role.label(),
                    String.valueOf(launch.roles().contains(role)));
        }
        settings.put("quarkus.http.host", launch.http().host());
        settings.put("quarkus.http.port", String.valueOf(launch.http().port()));
        certificate.ifPresent(files -> {
            settings.put("quarkus.http.insecure-requests", "disabled");
            settings.put("quarkus.http.ssl-port", String.valueOf(launch.http().port()));
            settings.put("quarkus.http.tls-configuration-name", "console");
            settings.put(
                    "quarkus.tls.console.key-store.pem.0.cert",
                    files.certificateFile().toString());
            settings.put(
                    "quarkus.tls.console.key-store.pem.0.key", files.keyFile().toString());
            settings.put("quarkus.tls.console.protocols", "TLSv1.3,TLSv1.2");
            settings.put("quarkus.tls.console.reload-period", "1h");
        });
        settings.put("kafka.bootstrap.servers", bus.servers());
        // Left unset, Quarkus would leave a directory in /tmp that every user can write.
        settings.put(
                "vertx.cacheDirBase", launch.site().dataDir().resolve("cache").toString());
        launch.logFile().ifPresent(file -> {
            settings.put("quarkus.log.console.enabled", "false");
            settings.put("quarkus.log.file.enabled", "true");
            settings.put("quarkus.log.file.path", file.toString());
        });

        UsageTopology.CONFIG.forEach((key, value) -> settings.put("kafka-streams." + key, value));
        settings.put("quarkus.kafka-streams.application-id", UsageTopology.applicationId(bus.cluster()));
        settings.put(
                "kafka-streams.state.dir",
                launch.site().dataDir().resolve("aggregator").toString());
        settings.put("kafka-streams.group.instance.id", instanceId(launch.http()));
        launch.site()
                .bus()
                .replication()
                .ifPresent(copies -> settings.put("kafka-streams.replication.factor", "" + copies));
        // Left unset, Quarkus would turn off the check of the broker's name.
        settings.put(
                "quarkus.kafka-streams.ssl.endpoint-identification-algorithm",
                bus.properties().getOrDefault("ssl.endpoint.identification.algorithm", "https"));

        settings.put(
                "mp.messaging.incoming.engine-feed.topics",
                Stream.concat(Engine.INPUTS.stream(), Stream.of(Topic.ENGINE_STATE))
                        .map(bus::name)
                        .collect(Collectors.joining(",")));
        // A group of its own, so that it never waits for its predecessor's session to end.
        settings.put("mp.messaging.incoming.engine-feed.group.id", prefix + "engine." + UUID.randomUUID());
        settings.put("mp.messaging.incoming.decisions.topic", bus.name(Topic.DECISIONS));
        settings.put("mp.messaging.incoming.decisions.group.id", prefix + "executor");
        settings.put("mp.messaging.outgoing.executor-reports.topic", bus.name(Topic.OUTCOMES));
        return settings;
    }

    /** The same after a restart, which then needs no rebalance, and unlike that of any other process. */
    private static String instanceId(Endpoint http) {
        return Host.machineName()
                .map(name -> name + "-" + http.toString().replaceAll("[^A-Za-z0-9.]", "-"))
                .orElseGet(() -> UUID.randomUUID().toString());
    }
}
