package io.corewarden.server.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.corewarden.bus.json.Json;
import io.corewarden.server.bus.Failures;
import io.corewarden.server.config.Endpoint;
import io.corewarden.server.config.SiteCertificate;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.PemKeyCertOptions;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.net.ssl.SSLContext;

/**
 * Holds the HTTP port until Quarkus starts, which it does only once the bus is there. It answers "live, and not ready",
 * so that nobody restarts an executor that is ending loans through an outage.
 */
final class StandIn implements AutoCloseable {

    private record Report(String status, List<Check> checks) {}

    private record Check(String name, String status, Map<String, String> data) {}

    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicBoolean closed = new AtomicBoolean();
    private volatile String trouble = "It is starting.";

    private StandIn(HttpServer server) {
        this.server = server;
    }

    static StandIn open(Endpoint http, Optional<SiteCertificate> certificate) {
        // Every user of the machine can reach the port, and each connection may hold a thread.
        System.setProperty("sun.net.httpserver.maxReqTime", "10");
        System.setProperty("sun.net.httpserver.maxRspTime", "10");
        System.setProperty("jdk.httpserver.maxConnections", "100");
        try {
            InetSocketAddress address = new InetSocketAddress(http.host(), http.port());
            StandIn standIn = new StandIn(
                    certificate.isEmpty() ? HttpServer.create(address, 0) : tls(address, certificate.get()));
            standIn.server.createContext("/", standIn::answer);
            standIn.server.setExecutor(standIn.threads);
            standIn.server.start();
            return standIn;
        } catch (IOException e) {
            throw new StartException(
                    "cannot serve HTTP on " + http + " (" + Failures.reason(e)
                            + "). Is another server running? If not, choose another address with --http or http.listen.",
                    e);
        }
    }

    void waitsSince(String why) {
        trouble = "It is waiting, since " + why;
    }

    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            server.stop(0);
            threads.shutdownNow();
        }
    }

    private void answer(HttpExchange exchange) throws IOException {
        boolean asksIfLive = exchange.getRequestURI().getPath().equals("/q/health/live");
        Report report = asksIfLive
                ? new Report("UP", List.of())
                : new Report("DOWN", List.of(new Check("start", "DOWN", Map.of("trouble", trouble))));
        byte[] body =
                exchange.getRequestMethod().equals("HEAD") ? new byte[0] : (Json.text(report) + "\n").getBytes(UTF_8);
        try (exchange) {
            exchange.getResponseHeaders().set("Content-Type", "application/json; charset=UTF-8");
            exchange.getResponseHeaders().set("Connection", "close");
            exchange.sendResponseHeaders(asksIfLive ? 200 : 503, body.length == 0 ? -1 : body.length);
            exchange.getResponseBody().write(body);
        }
    }

    private static HttpServer tls(InetSocketAddress address, SiteCertificate files) throws IOException {
        SSLContext context;
        try {
            PemKeyCertOptions pem = new PemKeyCertOptions()
                    .setCertValue(Buffer.buffer(Files.readAllBytes(files.certificateFile())))
                    .setKeyValue(Buffer.buffer(Files.readAllBytes(files.keyFile())));
            context = SSLContext.getInstance("TLS");
            context.init(pem.getKeyManagerFactory(null).getKeyManagers(), null, null);
        } catch (Exception e) {
            throw new StartException(
                    files.certificateFile() + " or its key changed while the server started. Start it again.", e);
        }
        HttpsServer server = HttpsServer.create(address, 0);
        server.setHttpsConfigurator(new HttpsConfigurator(context));
        return server;
    }
}
