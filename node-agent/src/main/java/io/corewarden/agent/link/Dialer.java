package io.corewarden.agent.link;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** Opens connections as a credential says: TCP, then TLS, then the login. */
record Dialer(
        List<InetSocketAddress> servers,
        @Nullable Tls tls,
        @Nullable Login login,
        String clientId,
        Duration patience) {

    static final String CLIENT_ID = "corewarden-agent";

    /** Time spent on a send is missing from the sample's held_millis, so it must be short. */
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private static final Set<String> PROTOCOLS = Set.of("PLAINTEXT", "SSL", "SASL_PLAINTEXT", "SASL_SSL");
    private static final Set<String> KEYS =
            Set.of("bootstrap.servers", "client.id", "security.protocol", "sasl.mechanism", "sasl.jaas.config");

    /** Null if any setting is beyond it, or odd. Kafka's producer then follows that setting, or says what is wrong. */
    static @Nullable Dialer ifUnderstood(Map<String, String> settings) {
        String protocol =
                settings.getOrDefault("security.protocol", "PLAINTEXT").toUpperCase(Locale.ROOT);
        List<InetSocketAddress> servers = addresses(settings.getOrDefault("bootstrap.servers", ""));
        if (servers.isEmpty()
                || !PROTOCOLS.contains(protocol)
                || !settings.keySet().stream().allMatch(key -> KEYS.contains(key) || Tls.understands(key))) {
            return null;
        }
        Login login = null;
        if (protocol.startsWith("SASL")) {
            login = Login.ifUnderstood(settings.get("sasl.mechanism"), settings.get("sasl.jaas.config"));
            if (login == null) {
                return null;
            }
        }
        Tls tls = protocol.endsWith("SSL") ? new Tls(settings) : null;
        return new Dialer(servers, tls, login, settings.getOrDefault("client.id", CLIENT_ID), PATIENCE);
    }

    /** None if one is malformed. */
    private static List<InetSocketAddress> addresses(String list) {
        List<InetSocketAddress> addresses = new ArrayList<>();
        try {
            for (String server : list.split(",", -1)) {
                String host = Utils.getHost(server.strip());
                Integer port = Utils.getPort(server.strip());
                if (host == null || host.isEmpty() || port == null) {
                    return List.of();
                }
                addresses.add(InetSocketAddress.createUnresolved(host, port));
            }
        } catch (IllegalArgumentException e) {
            return List.of();
        }
        return addresses;
    }

    /** In random order, so that a fleet spreads over the servers. */
    Connection dialAny() throws IOException {
        List<InetSocketAddress> shuffled = new ArrayList<>(servers);
        Collections.shuffle(shuffled);
        for (InetSocketAddress server : shuffled.subList(1, shuffled.size())) {
            try {
                return dial(server);
            } catch (IOException ignored) {
                // The last one's failure stands for all.
            }
        }
        return dial(shuffled.get(0));
    }

    /** Tries each address that the name has. */
    Connection dial(InetSocketAddress broker) throws IOException {
        InetAddress[] addresses = InetAddress.getAllByName(broker.getHostString());
        for (int i = 0; i < addresses.length - 1; i++) {
            try {
                return dial(broker, addresses[i]);
            } catch (IOException ignored) {
                // As above.
            }
        }
        return dial(broker, addresses[addresses.length - 1]);
    }

    private Connection dial(InetSocketAddress broker, InetAddress address) throws IOException {
        Socket socket = new Socket(Proxy.NO_PROXY);
        Fuse fuse = new Fuse(socket, patience);
        try {
            socket.setTcpNoDelay(true);
            socket.connect(new InetSocketAddress(address, broker.getPort()), (int) patience.toMillis());
            Socket secured = tls == null ? socket : tls.secure(socket, broker, fuse);
            Connection connection = new Connection(broker, secured, fuse, clientId);
            connection.agreeOnVersions();
            if (login != null) {
                login.on(connection);
            }
            return connection;
        } catch (IOException | RuntimeException e) {
            fuse.blow();
            throw e;
        }
    }
}
