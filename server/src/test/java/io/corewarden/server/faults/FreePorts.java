package io.corewarden.server.faults;

import io.corewarden.server.config.Endpoint;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/** Ports below those that the kernel hands out, which stay free while their process is dead. */
final class FreePorts {

    private static final AtomicInteger NEXT =
            new AtomicInteger(ThreadLocalRandom.current().nextInt(20_000, 30_000));

    private FreePorts() {}

    static Endpoint next() {
        while (true) {
            try (ServerSocket probe = new ServerSocket(NEXT.incrementAndGet(), 1, InetAddress.getLoopbackAddress())) {
                return new Endpoint(Endpoint.LOOPBACK, probe.getLocalPort());
            } catch (IOException taken) {
                NEXT.incrementAndGet();
            }
        }
    }
}
