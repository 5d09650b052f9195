package io.corewarden.server.broker;

import io.corewarden.server.bus.BusException;
import io.corewarden.server.bus.Failures;
import io.corewarden.server.config.BusSettings;
import io.corewarden.server.config.Endpoint;
import io.corewarden.server.config.Host;
import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.ServerSocket;
import java.net.UnknownHostException;
import java.util.Set;
import java.util.TreeSet;

/**
 * Where the broker meets its clients.
 *
 * @param bound an address, so that the broker binds the very one that was judged to need TLS or not
 * @param names those that its certificate must hold
 */
record Listener(Endpoint bound, Endpoint advertised, boolean tls, Set<String> names) {

    /** Resolves the configured names, and makes sure that the port is free. */
    static Listener of(BusSettings.Embedded settings) {
        Endpoint listen = settings.listen();
        InetAddress address = resolve(listen.host(), "bus.listen");
        requireFree(listen, address);
        Endpoint advertised = settings.advertise()
                .orElseGet(() -> listen.isWildcard() ? new Endpoint(hostName(), listen.port()) : listen);
        // The services connect by this name too. If it leads elsewhere, a tunnel or a proxy carries the traffic.
        boolean advertisesLoopback = resolve(advertised.host(), "bus.advertise").isLoopbackAddress();
        Set<String> names = new TreeSet<>(Set.of("localhost", Endpoint.LOOPBACK));
        names.add(advertised.host());
        if (!listen.isWildcard()) {
            names.add(listen.host());
        }
        return new Listener(
                new Endpoint(address.getHostAddress(), listen.port()),
                advertised,
                !address.isLoopbackAddress()
                        || !advertisesLoopback
                        || settings.files().authority().isPresent(),
                names);
    }

    static String protocol(boolean tls) {
        return tls ? "SASL_SSL" : "SASL_PLAINTEXT";
    }

    private static InetAddress resolve(String host, String key) {
        try {
            return InetAddress.getByName(host);
        } catch (UnknownHostException e) {
            throw new BusException(
                    key + " names " + host
                            + ", which this machine cannot resolve. Correct it, or add it to /etc/hosts.",
                    e);
        }
    }

    private static String hostName() {
        return Host.machineName()
                .orElseThrow(() -> new BusException("this machine cannot resolve its own name. Set bus.advertise to"
                        + " the name or address by which the nodes reach it."));
    }

    private static void requireFree(Endpoint listen, InetAddress address) {
        try {
            if (!address.isAnyLocalAddress()
                    && !address.isLoopbackAddress()
                    && NetworkInterface.getByInetAddress(address) == null) {
                throw new BusException("bus.listen names " + listen.host() + ", which is not an address of this"
                        + " machine. Listen on 0.0.0.0, and give the name that clients use as bus.advertise.");
            }
            new ServerSocket(listen.port(), 1, address).close();
        } catch (IOException e) {
            throw new BusException(
                    "the embedded broker cannot listen on " + listen + " (" + Failures.reason(e)
                            + "). Stop what uses that port, or choose another in bus.listen.",
                    e);
        }
    }
}
