package io.corewarden.server.broker;

import io.corewarden.bus.BusAddress;
import io.corewarden.server.config.Endpoint;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Stands for a site's own Kafka: one node on loopback, in this JVM, with no logins and no topics. */
public final class PlainKafka implements AutoCloseable {

    private final Endpoint clients;
    private final KafkaNode node;

    private PlainKafka(Endpoint clients, KafkaNode node) {
        this.clients = clients;
        this.node = node;
    }

    /** Keeps its log in {@code directory}, which must hold nothing else. */
    public static PlainKafka start(Path directory) {
        List<Endpoint> ports =
                Stream.generate(Endpoint::freeOnLoopback).distinct().limit(2).toList();
        Map<String, String> listeners = Map.of(
                "listeners",
                "PLAINTEXT://%s,CONTROLLER://%s".formatted(ports.get(0), ports.get(1)),
                "advertised.listeners",
                "PLAINTEXT://" + ports.get(0),
                "listener.security.protocol.map",
                "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT");
        return new PlainKafka(ports.get(0), KafkaNode.start(directory, ports.get(1), listeners));
    }

    /** For {@code bus.bootstrap-servers}. */
    public String servers() {
        return clients.toString();
    }

    public BusAddress address(String cluster) {
        return new BusAddress(cluster, Map.of("bootstrap.servers", servers()));
    }

    @Override
    public void close() {
        node.close();
    }
}
