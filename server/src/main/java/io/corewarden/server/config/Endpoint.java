package io.corewarden.server.config;

import io.corewarden.api.Settings;
import io.corewarden.bus.text.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bouncycastle.util.IPAddress;

/**
 * A host and a port. Nothing here asks a name server.
 *
 * @param host a name or an address; an IPv6 address has no brackets
 */
public record Endpoint(String host, int port) {

    public static final String LOOPBACK = "127.0.0.1";

    private static final int MAX_PORT = 65_535;
    private static final Pattern FORM =
            Pattern.compile("(?:\\[([0-9a-f:.]{2,45})]|([a-z0-9][a-z0-9._-]{0,252}))(?::(\\d{1,9}))?");

    /**
     * Reads {@code head:9092}, {@code 10.0.0.1} or {@code [::1]:9092}.
     *
     * @throws IllegalArgumentException with the cause and the cure
     */
    public static Endpoint parse(String text, int defaultPort) {
        Matcher form = FORM.matcher(text.strip().toLowerCase(Locale.ROOT));
        if (!form.matches() || !hasValidHost(form)) {
            throw new IllegalArgumentException(
                    "'%s' is not a host and port. Write it like head:%d, 10.0.0.1:%<d or \"[::1]:%<d\""
                            .formatted(Text.printable(text, 64), defaultPort));
        }
        int port = form.group(3) == null ? defaultPort : Integer.parseInt(form.group(3));
        if (port < 1 || port > MAX_PORT) {
            throw new IllegalArgumentException(port + " is not a port. Choose one from 1 to " + MAX_PORT);
        }
        return new Endpoint(form.group(1) == null ? form.group(2) : form.group(1), port);
    }

    /** A port on loopback that nothing uses at this moment. */
    public static Endpoint freeOnLoopback() {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return new Endpoint(LOOPBACK, socket.getLocalPort());
        } catch (IOException e) {
            throw new UncheckedIOException("no port is free on " + LOOPBACK, e);
        }
    }

    static Optional<Endpoint> read(Settings section, String key, int defaultPort) {
        Optional<String> text = section.text(key);
        try {
            return text.map(value -> parse(value, defaultPort));
        } catch (IllegalArgumentException e) {
            throw section.invalid(key, e.getMessage() + ".");
        }
    }

    private static boolean hasValidHost(Matcher form) {
        if (form.group(1) != null) {
            return IPAddress.isValidIPv6(form.group(1));
        }
        // Java would take a bare port for an address.
        return !form.group(2).matches("[\\d.]+") || IPAddress.isValidIPv4(form.group(2));
    }

    /** Whether it stands for every address of the machine. */
    public boolean isWildcard() {
        return host.matches("[0.:]+");
    }

    /** Whether it leads each machine to itself, whatever the name servers say. */
    public boolean isSpelledAsLoopback() {
        return host.matches("localhost|127(\\.\\d+){3}|[0:]+:0*1");
    }

    @Override
    public String toString() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
