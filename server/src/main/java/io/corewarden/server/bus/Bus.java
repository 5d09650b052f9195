package io.corewarden.server.bus;

import io.corewarden.bus.BusAddress;
import io.corewarden.server.broker.ServicesLogin;
import io.corewarden.server.config.BusSettings;
import io.corewarden.server.config.Endpoint;
import io.corewarden.server.config.Site;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.CommonClientConfigs;

/** Finds a site's bus and makes sure that it answers. Every method throws {@link BusException} if it does not. */
public final class Bus {

    private static final int CONNECT_MILLIS = 5_000;

    private Bus() {}

    /** For a command: fails at once when nothing listens. */
    public static BusAddress connect(Site site) {
        return await(site, Duration.ZERO);
    }

    /** For a service, which may start before the broker does. A refused login is seldom waited out. */
    public static BusAddress await(Site site, Duration patience) {
        return await(site, patience, why -> {});
    }

    /** {@code onWait} hears each new reason for waiting. */
    public static BusAddress await(Site site, Duration patience, Consumer<String> onWait) {
        Deadline deadline = Deadline.after(patience);
        String told = "";
        String cure = site.bus() instanceof BusSettings.Embedded
                ? "Is the server running? Start it with: corewarden server"
                : "Check bus.bootstrap-servers, and that Kafka runs there.";
        while (true) {
            boolean listening = false;
            try {
                // Read anew each time: a broker that is starting may rewrite the credential.
                BusAddress bus = address(site);
                requireListening(bus, cure);
                listening = true;
                logIn(bus, BusAdmin.ANSWER_TIME);
                return bus;
            } catch (BusException e) {
                if ((listening && !mayYetBeAdmitted(site)) || !deadline.pauseForRetry()) {
                    throw e;
                }
                String why = String.valueOf(e.getMessage());
                if (!why.equals(told)) {
                    onWait.accept(why);
                    told = why;
                }
            }
        }
    }

    /** A broker listens a moment before it has stored the passwords that it was given, or has seen a new one. */
    private static boolean mayYetBeAdmitted(Site site) {
        return site.bus() instanceof BusSettings.Embedded embedded
                && embedded.files().passwords().isPresent();
    }

    /** How the services reach the bus, whether or not it is up. */
    public static BusAddress address(Site site) {
        if (site.bus() instanceof BusSettings.Embedded embedded) {
            return ServicesLogin.address(site.cluster(), embedded);
        }
        BusSettings.External external = (BusSettings.External) site.bus();
        Map<String, String> properties = new HashMap<>(external.properties());
        properties.put(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, external.servers());
        return new BusAddress(site.cluster(), properties);
    }

    /** Asks a question that needs a login and no rights. */
    public static void logIn(BusAddress bus, Duration answerTime) {
        try (BusAdmin admin = BusAdmin.open(bus, answerTime)) {
            admin.ask(kafka -> kafka.describeCluster().clusterId());
        }
    }

    /** Kafka's client would try in silence until its time is up, and then not say why. */
    static void requireListening(BusAddress bus, String cure) {
        List<String> reasons = new ArrayList<>();
        for (String server : bus.servers().split(",", -1)) {
            Endpoint endpoint = Endpoint.parse(server, BusSettings.DEFAULT_PORT);
            try (Socket socket = new Socket()) {
                socket.connect(new InetSocketAddress(endpoint.host(), endpoint.port()), CONNECT_MILLIS);
                return;
            } catch (UnknownHostException e) {
                reasons.add(endpoint + " (unknown host)");
            } catch (IOException e) {
                reasons.add(endpoint + " (" + Failures.reason(e) + ")");
            }
        }
        throw new BusException("the bus is unreachable at " + String.join(", ", reasons) + ". " + cure);
    }
}
