package io.corewarden.benchmarks.pipeline;

import io.corewarden.server.config.Endpoint;
import java.io.IOException;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.List;

/**
 * Real agents reach the broker over TLS, which it speaks only when it listens beyond loopback. In a network of the
 * benchmark's own it can do so, and still nothing else can reach it.
 */
final class PrivateNetwork {

    private static final List<String> ENTER =
            List.of("unshare", "--net", "--map-root-user", "sh", "-c", "ip link set lo up && exec \"$@\"", "sh");

    private PrivateNetwork() {}

    /** Empty where this account may not make one, or {@code corewarden.plaintext} asks for a quicker start. */
    static List<String> commandPrefix() {
        if (Boolean.getBoolean("corewarden.plaintext")) {
            return List.of();
        }
        List<String> trial = new ArrayList<>(ENTER);
        trial.add("true");
        try {
            Process process = new ProcessBuilder(trial).start();
            return process.onExit().join().exitValue() == 0 ? ENTER : List.of();
        } catch (IOException e) {
            return List.of();
        }
    }

    static String busSection() throws SocketException {
        if (Boolean.getBoolean("corewarden.plaintext") || !hasOnlyLoopback()) {
            System.out.println("  Without TLS, and so too easy. With it, this needs unshare, ip and user namespaces.");
            return Installation.onLoopback();
        }
        Endpoint free = Endpoint.freeOnLoopback();
        return "bus: {listen: '0.0.0.0:" + free.port() + "', advertise: '" + free + "'}\n";
    }

    private static boolean hasOnlyLoopback() throws SocketException {
        for (NetworkInterface device : NetworkInterface.networkInterfaces().toList()) {
            if (device.isUp() && !device.isLoopback()) {
                return false;
            }
        }
        return true;
    }
}
