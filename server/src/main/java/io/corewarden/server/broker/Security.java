package io.corewarden.server.broker;

import io.corewarden.bus.BusAddress;
import io.corewarden.server.config.Endpoint;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.common.security.plain.PlainLoginModule;
import org.apache.kafka.common.security.scram.ScramLoginModule;
import org.apache.kafka.metadata.authorizer.StandardAuthorizer;

/**
 * The broker's three listeners and who gets through them. Clients log in with SCRAM, or by {@link PlainLogins}. The
 * two on which the broker talks to itself are on loopback, and take only a password that is made at each start and
 * never leaves memory: SCRAM cannot serve there, since its users are stored behind the controller.
 */
record Security(
        Listener clients, Optional<Certificates> certificates, Endpoint internal, Endpoint controller, Account self) {

    static final String SERVICES_USER = "services";

    static Security around(Listener clients, Optional<Certificates> certificates) {
        List<Endpoint> ports = Stream.generate(Endpoint::freeOnLoopback)
                .filter(free -> free.port() != clients.bound().port())
                .distinct()
                .limit(2)
                .toList();
        return new Security(clients, certificates, ports.get(0), ports.get(1), Account.named("broker"));
    }

    Map<String, String> brokerProperties() {
        Map<String, String> properties = new HashMap<>();
        properties.put(
                "listeners",
                "CLIENTS://%s,INTERNAL://%s,CONTROLLER://%s".formatted(clients.bound(), internal, controller));
        properties.put("advertised.listeners", "CLIENTS://%s,INTERNAL://%s".formatted(clients.advertised(), internal));
        properties.put(
                "listener.security.protocol.map",
                "CLIENTS:" + clients.protocol() + ",INTERNAL:SASL_PLAINTEXT,CONTROLLER:SASL_PLAINTEXT");

        properties.put("inter.broker.listener.name", "INTERNAL");
        properties.put("sasl.enabled.mechanisms", "PLAIN");
        properties.put("sasl.mechanism.inter.broker.protocol", "PLAIN");
        properties.put("sasl.mechanism.controller.protocol", "PLAIN");
        String onlySelf =
                "%s user_%s=\"%s\";".formatted(self.login(PlainLoginModule.class), self.user(), self.password());
        properties.put("listener.name.internal.plain.sasl.jaas.config", onlySelf);
        properties.put("listener.name.controller.plain.sasl.jaas.config", onlySelf);

        properties.put("listener.name.clients.sasl.enabled.mechanisms", Account.MECHANISM.mechanismName() + ",PLAIN");
        properties.put("listener.name.clients.plain.sasl.server.callback.handler.class", PlainLogins.class.getName());
        properties.put(
                "listener.name.clients.plain.sasl.jaas.config",
                "%s required %s=\"%s\";".formatted(PlainLoginModule.class.getName(), PlainLogins.BROKER, controller));
        properties.put(
                "listener.name.clients.scram-sha-512.sasl.jaas.config",
                ScramLoginModule.class.getName() + " required;");
        certificates.ifPresent(tls -> {
            properties.put("ssl.keystore.type", "PEM");
            properties.put("ssl.keystore.location", tls.brokerFile().toString());
        });

        properties.put("authorizer.class.name", StandardAuthorizer.class.getName());
        properties.put("allow.everyone.if.no.acl.found", "false");
        properties.put("super.users", self.principal() + ";User:" + SERVICES_USER);
        return properties;
    }

    /** What every client needs, apart from its account. */
    BusAddress forClients(String cluster) {
        Map<String, String> properties = new HashMap<>();
        properties.put("bootstrap.servers", clients.advertised().toString());
        properties.put("security.protocol", clients.protocol());
        certificates.ifPresent(tls -> {
            properties.put("ssl.truststore.type", "PEM");
            properties.put("ssl.truststore.certificates", tls.authorityPem().strip());
        });
        return new BusAddress(cluster, properties);
    }

    /** The broker's own way in, which works before any user exists. */
    BusAddress forSelf(String cluster) {
        return new BusAddress(
                cluster,
                Map.of(
                        "bootstrap.servers",
                        internal.toString(),
                        "security.protocol",
                        "SASL_PLAINTEXT",
                        "sasl.mechanism",
                        "PLAIN",
                        "sasl.jaas.config",
                        self.login(PlainLoginModule.class) + ";"));
    }
}
