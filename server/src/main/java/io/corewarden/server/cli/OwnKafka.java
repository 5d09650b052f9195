package io.corewarden.server.cli;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Topic;
import io.corewarden.server.broker.ClientRole;
import io.corewarden.server.broker.KcatSettings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Enrolment on a site's own Kafka, whose accounts are not ours to make and whose secrets are not ours to share. */
record OwnKafka(BusAddress services, ClientRole role) {

    /** Named one by one, so that a setting we have never heard of counts as a secret. */
    private static final Set<String> PUBLIC_SETTINGS = Set.of(
            "bootstrap.servers",
            "client.dns.lookup",
            "security.protocol",
            "sasl.mechanism",
            "sasl.kerberos.service.name",
            "ssl.protocol",
            "ssl.enabled.protocols",
            "ssl.cipher.suites",
            "ssl.endpoint.identification.algorithm",
            "ssl.truststore.type",
            "ssl.truststore.location",
            "ssl.truststore.certificates");

    BusAddress withoutSecrets() {
        Map<String, String> properties = new HashMap<>(services.properties());
        properties.keySet().retainAll(PUBLIC_SETTINGS);
        if (role.reads()) {
            properties.put("isolation.level", "read_committed");
        }
        return new BusAddress(services.cluster(), properties);
    }

    List<String> instructions(Path file) {
        Map<String, String> properties = services.properties();
        List<String> lines = new ArrayList<>();
        lines.add("Wrote " + file + " with the address of your Kafka and none of the server's secrets.");
        if (!services.authenticates()) {
            lines.add("The server does not log in to this Kafka. If others need not either, anyone who reaches it");
            lines.add("can write decisions. Once it asks for a login, give this client its own.");
        } else if (properties
                .getOrDefault("security.protocol", "")
                .toUpperCase(Locale.ROOT)
                .startsWith("SASL")) {
            lines.add("Make an account for this client, and add its login to the file:");
            lines.add("  sasl.jaas.config=LOGIN_MODULE required username=\"NAME\" password=\"SECRET\";");
        } else {
            lines.add("Issue a certificate to this client, and add it to the file:");
            lines.add("  ssl.keystore.location, ssl.keystore.type and ssl.keystore.password");
        }
        if (properties.containsKey("ssl.truststore.location")) {
            lines.add("Copy " + properties.get("ssl.truststore.location")
                    + " to the client too, and add ssl.truststore.password if it needs one.");
        }
        if (role.reads()) {
            lines.add("Wrote the same for kcat -F to " + KcatSettings.settingsFile(file) + ". There a login is");
            lines.add(
                    "sasl.username and sasl.password, or ssl.certificate.location and ssl.key.location, and the CA is");
            lines.add("ssl.ca.location, in PEM. SCRAM with Kafka 4 needs librdkafka 2.6.1 or later.");
        }
        lines.add("Grant its account these rights and no others:");
        if (!role.writable().isEmpty()) {
            lines.add(grant("Write" + topics(role.writable())));
        }
        if (role.reads()) {
            lines.add(grant("Read" + topics(role.readable())));
            lines.add(grant("Read --group NAME --resource-pattern-type prefixed"));
        }
        return lines;
    }

    private String grant(String right) {
        return "  kafka-acls.sh --bootstrap-server " + services.servers()
                + " --command-config ADMIN_FILE --add --allow-principal User:NAME --operation " + right;
    }

    private String topics(List<Topic> topics) {
        return topics.stream().map(topic -> " --topic " + services.name(topic)).collect(Collectors.joining());
    }
}
