package io.corewarden.server.broker;

import io.corewarden.bus.BusAddress;
import io.corewarden.server.bus.BusAdmin;
import io.corewarden.server.config.Endpoint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.metadata.authorizer.StandardAuthorizer;

/** Stands for a site's own Kafka with TLS, SCRAM and ACLs: one node on loopback, with none of our classes inside. */
public final class SecuredKafka implements AutoCloseable {

    private final Security security;
    private final Path authority;
    private final KafkaNode node;

    public SecuredKafka(Path directory) throws IOException {
        Endpoint clients = Endpoint.freeOnLoopback();
        Set<String> names = Set.of(Endpoint.LOOPBACK);
        Certificates tls = Certificates.ensure(directory.resolve("tls"), names, Instant.now());
        authority = Files.writeString(directory.resolve("ca.crt"), tls.authorityPem());
        security = Security.around(new Listener(clients, clients, true, names), Optional.of(tls));
        Map<String, String> properties = security.brokerProperties();
        properties.values().removeIf(value -> value.startsWith("io.corewarden"));
        properties.put("listener.name.clients.sasl.enabled.mechanisms", Account.MECHANISM.mechanismName());
        properties.put("ssl.keystore.type", "PEM");
        properties.put("ssl.keystore.location", tls.broker().keyFile().toString());
        properties.put("authorizer.class.name", StandardAuthorizer.class.getName());
        properties.put("super.users", security.self().principal());
        node = KafkaNode.start(directory.resolve("log"), security.controller(), properties);
    }

    public String servers() {
        return security.clients().advertised().toString();
    }

    public Path authorityFile() {
        return authority;
    }

    /** As the site's Kafka admin, who may do anything. */
    public BusAddress admin(String cluster) {
        return security.forSelf(cluster);
    }

    /** Makes a user with these rights and no others. */
    public BusAddress admit(String cluster, String user, List<AclBinding> rights) {
        Account account = Account.named(user);
        try (BusAdmin admin = BusAdmin.open(admin(cluster))) {
            admin.ask(kafka -> kafka.createAcls(rights).all());
            Accounts.register(admin, account);
        }
        BusAddress bus = account.at(security.forClients(cluster));
        Accounts.awaitLogin(bus);
        return bus;
    }

    @Override
    public void close() {
        node.close();
    }
}
