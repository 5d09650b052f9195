package io.corewarden.server.config;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** The {@code bus} section: which Kafka carries the topics, and how new ones are laid out. */
public sealed interface BusSettings {

    int DEFAULT_PORT = 9092;

    /** For the topics that are spread by key. */
    int partitions();

    /** Empty for as many copies as there are brokers, up to three. */
    OptionalInt replication();

    /** Empty for the file that the server makes in its data directory. */
    Optional<Path> signingSecrets();

    /**
     * The broker inside the server.
     *
     * @param advertise where clients are told to connect, if not where it listens
     */
    record Embedded(
            Path directory,
            Endpoint listen,
            Optional<Endpoint> advertise,
            int partitions,
            Optional<Path> signingSecrets,
            BrokerFiles files)
            implements BusSettings {

        /** One that makes all of its own secrets. */
        public Embedded(Path directory, Endpoint listen, Optional<Endpoint> advertise, int partitions) {
            this(directory, listen, advertise, partitions, Optional.empty(), BrokerFiles.NONE);
        }

        @Override
        public OptionalInt replication() {
            return OptionalInt.of(1);
        }

        /** Without a file of passwords, the broker writes this, and every process of the site reads it. */
        public Path servicesCredential() {
            return directory.resolve("services.credential");
        }
    }

    /**
     * A site's own Kafka.
     *
     * @param properties Kafka client properties, which may hold secrets
     */
    record External(
            String servers,
            Map<String, String> properties,
            int partitions,
            OptionalInt replication,
            Optional<Path> signingSecrets)
            implements BusSettings {

        public External {
            properties = Map.copyOf(properties);
        }

        public External(String servers, Map<String, String> properties, int partitions, OptionalInt replication) {
            this(servers, properties, partitions, replication, Optional.empty());
        }

        /** Leaves out the secrets. */
        @Override
        public String toString() {
            return "Kafka at " + servers;
        }
    }
}
