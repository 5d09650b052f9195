package io.corewarden.server.config;

import io.corewarden.api.Settings;
import io.corewarden.bus.Topic;
import io.corewarden.executor.notice.SecretFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;

/** Reads and checks the {@code bus} section. */
final class BusSection {

    private static final String SERVERS = "bootstrap-servers";
    private static final String KEEP = "keep-decisions";
    private static final String PASSWORDS = "password-file";
    private static final String AUTHORITY = "ca-file";
    private static final int MAX_PARTITIONS = 1024;
    private static final int MAX_REPLICATION = 16;

    private BusSection() {}

    static BusSettings read(Settings bus, Path dataDir, Path base) {
        NamedFiles files = new NamedFiles(base);
        Optional<Path> signing = files.secret(bus, "signing-secret").map(SecretFile::path);
        return bus.has(SERVERS) ? external(bus, signing) : embedded(bus, dataDir, signing, brokerFiles(bus, files));
    }

    static Optional<Duration> keepDecisions(Settings bus) {
        Duration time = bus.duration(KEEP, Topic.DECISIONS.retention(), Duration.ofDays(1), Duration.ofDays(3_660));
        return bus.has(KEEP) ? Optional.of(time) : Optional.empty();
    }

    private static BusSettings embedded(Settings bus, Path dataDir, Optional<Path> signing, BrokerFiles files) {
        if (bus.has("properties")) {
            throw bus.invalid("properties", "these are for your own Kafka. Add " + SERVERS + ", or remove them.");
        }
        if (bus.integer("replication", 1, 1, MAX_REPLICATION) > 1) {
            throw bus.invalid(
                    "replication", "the embedded broker keeps one copy. Remove this, or set " + SERVERS + " too.");
        }
        Endpoint listen = Endpoint.read(bus, "listen", BusSettings.DEFAULT_PORT)
                .orElse(new Endpoint(Endpoint.LOOPBACK, BusSettings.DEFAULT_PORT));
        Optional<Endpoint> advertise = Endpoint.read(bus, "advertise", listen.port());
        if (advertise.filter(Endpoint::isWildcard).isPresent()) {
            throw bus.invalid("advertise", "no client can connect to that. Give this machine's name or address.");
        }
        // With passwords, a role learns all from this file: it cannot ask the broker for its name or its CA.
        if (files.passwords().isPresent() && advertise.isEmpty() && listen.isWildcard()) {
            throw bus.invalid(PASSWORDS, "the roles cannot know the broker's name. Add advertise.");
        }
        if (files.passwords().isPresent()
                && files.authority().isEmpty()
                && !(listen.isSpelledAsLoopback() && advertise.orElse(listen).isSpelledAsLoopback())) {
            throw bus.invalid(
                    PASSWORDS,
                    "beyond loopback the roles must also know the broker's CA. Add ca-file, certificate-file and"
                            + " key-file.");
        }
        int partitions = bus.integer("partitions", 4, 1, MAX_PARTITIONS);
        return new BusSettings.Embedded(dataDir.resolve("bus"), listen, advertise, partitions, signing, files);
    }

    /** None is opened here, since a role has only those that it needs. */
    private static BrokerFiles brokerFiles(Settings bus, NamedFiles files) {
        Optional<SiteCertificate> certificate = SiteCertificate.named(bus, files);
        Optional<Path> authority = files.path(bus, AUTHORITY);
        if (certificate.isPresent() && authority.isEmpty()) {
            throw bus.invalid(SiteCertificate.CERTIFICATE, "clients must know whom to trust. Add ca-file.");
        }
        return new BrokerFiles(files.secret(bus, "password").map(SecretFile::path), authority, certificate);
    }

    private static BusSettings external(Settings bus, Optional<Path> signing) {
        for (String key : List.of(
                "listen", "advertise", PASSWORDS, AUTHORITY, SiteCertificate.CERTIFICATE, SiteCertificate.KEY)) {
            if (bus.has(key)) {
                throw bus.invalid(
                        key, "this is for the embedded broker, and " + SERVERS + " for your own Kafka. Keep one.");
            }
        }
        int replication = bus.integer("replication", 1, 1, MAX_REPLICATION);
        return new BusSettings.External(
                servers(bus),
                properties(bus.section("properties")),
                bus.integer("partitions", 12, 1, MAX_PARTITIONS),
                bus.has("replication") ? OptionalInt.of(replication) : OptionalInt.empty(),
                signing);
    }

    private static String servers(Settings bus) {
        List<String> listed = bus.texts(SERVERS, List.of());
        try {
            return Arrays.stream(String.join(",", listed).split(",", -1))
                    .map(server ->
                            Endpoint.parse(server, BusSettings.DEFAULT_PORT).toString())
                    .collect(Collectors.joining(","));
        } catch (IllegalArgumentException e) {
            throw bus.invalid(SERVERS, e.getMessage() + ".");
        }
    }

    private static Map<String, String> properties(Settings section) {
        Map<String, String> properties = new HashMap<>();
        for (String key : section.keys()) {
            String value = section.text(key).orElse("");
            if (!key.startsWith(AdminClientConfig.CONFIG_PROVIDERS_CONFIG)) {
                check(section, key, value);
            }
            properties.put(key, value);
        }
        return properties;
    }

    /** Only what every kind of client takes: a group or an isolation level set here would undo the services' own. */
    private static void check(Settings section, String key, String value) {
        if (key.startsWith("bootstrap.")) {
            throw section.invalid(key, "the servers belong in bus." + SERVERS + ". Remove this.");
        }
        ConfigDef.ConfigKey known = AdminClientConfig.configDef().configKeys().get(key);
        if (known == null) {
            throw section.invalid(
                    key,
                    "this is not one of Kafka's connection settings, such as security.protocol or sasl.jaas.config."
                            + " Correct or remove it.");
        }
        // Kafka fills in a ${provider:...} only when a client starts.
        if (value.contains("${")) {
            return;
        }
        try {
            Object parsed = ConfigDef.parseType(key, value, known.type);
            if (known.validator != null) {
                known.validator.ensureValid(key, parsed);
            }
        } catch (ConfigException e) {
            throw section.invalid(key, e.getMessage() + ".");
        }
    }
}
