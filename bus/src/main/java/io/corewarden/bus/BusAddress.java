package io.corewarden.bus;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * How a client reaches one cluster's topics.
 *
 * @param properties Kafka client properties: the servers and, where needed, secrets
 */
public record BusAddress(String cluster, Map<String, String> properties) {

    public BusAddress {
        properties = Map.copyOf(properties);
    }

    public String name(Topic topic) {
        return topic.nameIn(cluster);
    }

    public Optional<Topic> topic(String name) {
        for (Topic topic : Topic.values()) {
            if (name(topic).equals(name)) {
                return Optional.of(topic);
            }
        }
        return Optional.empty();
    }

    public String servers() {
        return properties.getOrDefault("bootstrap.servers", "");
    }

    /** Whether this client proves who it is, by SASL or by a certificate. */
    public boolean authenticates() {
        String protocol = properties.getOrDefault("security.protocol", "PLAINTEXT");
        boolean hasCertificate =
                properties.containsKey("ssl.keystore.location") || properties.containsKey("ssl.keystore.key");
        return protocol.regionMatches(true, 0, "SASL_", 0, 5) || (protocol.equalsIgnoreCase("SSL") && hasCertificate);
    }

    /** A fresh copy of the properties, for the caller to add a client's own. */
    public Map<String, Object> clientConfig() {
        return new HashMap<>(properties);
    }

    /** Leaves out the secrets. */
    @Override
    public String toString() {
        return "cluster " + cluster + " at " + servers();
    }
}
