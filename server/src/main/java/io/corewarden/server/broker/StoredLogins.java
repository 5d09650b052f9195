package io.corewarden.server.broker;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.kafka.common.security.scram.ScramCredential;
import org.jspecify.annotations.Nullable;

/** The users of each broker in this JVM, for the classes that Kafka makes by their names and so cannot be handed them. */
final class StoredLogins {

    /** The setting that tells those classes their broker. */
    static final String BROKER = "corewarden.broker";

    private static final Map<String, Function<String, @Nullable ScramCredential>> KEYS = new ConcurrentHashMap<>();

    private StoredLogins() {}

    static void open(String broker, Function<String, @Nullable ScramCredential> keys) {
        KEYS.put(broker, keys);
    }

    static void shut(String broker) {
        KEYS.remove(broker);
    }

    static Optional<ScramCredential> find(String broker, String user) {
        return Optional.ofNullable(KEYS.get(broker)).map(keys -> keys.apply(user));
    }

    /** A broker that is still starting has only just checked the user's login. */
    static boolean isRevoked(String broker, String user) {
        Function<String, @Nullable ScramCredential> keys = KEYS.get(broker);
        return keys != null && keys.apply(user) == null;
    }
}
