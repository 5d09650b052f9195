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

/**
 * The broker's three listeners and who gets through them. Clients log in with SCRAM, or by {@link PlainLogins}. The
 * two on which the broker talks to itself are on loopback, and take only a password that is made at each start and
 * never leaves memory: SCRAM cannot serve there, since its users are stored behind the controller.
 */
record Security(
        Listener clients, Optional<Certificates> certificates, Endpoint internal, Endpoint controller, Account self) {

    static final String SERVICES_USER = "services";
    static final String BROKER_USER = "broker";

    static Security around(Listener clients, Optional<Certificates> certificates) {
        List<Endpoint> ports = Stream.generate(Endpoint::freeOnLoopback)
                .filter(free -> free.port() != clients.bound().port())
                .distinct()
                .limit(2)
                .toList();
        return new Security(clients, certificates, ports.get(0), ports.get(1), Account.named(BROKER_USER));
    }

    Map<String, String> brokerProperties() {
        Map<String, String> properties = new HashMap<>();
        properties.put(
                "listeners",
                "CLIENTS://%s,INTERNAL://%s,CONTROLLER://%s".formatted(clients.bound(), internal, controller));
        properties.put("advertised.listeners", "CLIENTS://%s,INTERNAL://%s".formatted(clients.advertised(), internal));
        properties.put(
                "listener.security.protocol.map",
                "CLIENTS:" + Listener.protocol(clients.tls()) + ",INTERNAL:SASL_PLAINTEXT,CONTROLLER:SASL_PLAINTEXT");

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
        properties.put("listener.name.clients.plain.sasl.jaas.config", PlainLoginModule.class.getName() + " required;");
        properties.put(
                "listener.name.clients.scram-sha-512.sasl.jaas.config",
                ScramLoginModule.class.getName() + " required;");
        properties.put("listener.name.clients.principal.builder.class", Principals.class.getName());
        properties.put(StoredLogins.BROKER, controller.toString());
        certificates.ifPresent(tls -> properties.putAll(BrokerTls.brokerProperties(tls.broker())));

        properties.put("authorizer.class.name", Doorkeeper.class.getName());
        properties.put("allow.everyone.if.no.acl.found", "false");
        properties.put("super.users", self.principal() + ";User:" + SERVICES_USER);
        return properties;
    }

    /** What every client needs, apart from its account. */
    BusAddress forClients(String cluster) {
        return forClients(cluster, clients.advertised(), certificates.map(Certificates::authorityPem));
    }

    static BusAddress forClients(String cluster, Endpoint advertised, Optional<String> authorityPem) {
        Map<String, String> properties = new HashMap<>();
        properties.put("bootstrap.servers", advertised.toString());
        properties.put("security.protocol", Listener.protocol(authorityPem.isPresent()));
        authorityPem.ifPresent(pem -> {
            properties.put("ssl.truststore.type", "PEM");
            properties.put("ssl.truststore.certificates", pem.strip());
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
