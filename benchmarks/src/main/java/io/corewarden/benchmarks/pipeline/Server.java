package io.corewarden.benchmarks.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corewarden.server.config.Endpoint;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;

/** A server process, seen from outside. */
record Server(Process process, Endpoint http, Path log) {

    /** What {@code /q/metrics} said. */
    record Scrape(String text) {

        /** The sum of a metric's series, or 0 while it has none. */
        double sum(String name) {
            String full = "corewarden_" + name;
            return text.lines()
                    .filter(line -> line.startsWith(full + "{") || line.startsWith(full + " "))
                    .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1)))
                    .sum();
        }
    }

    ProcessHandle handle() {
        return process.toHandle();
    }

    /** Waits until it has checked the topics and begun to serve. */
    Server started() throws Exception {
        Waiting.until("the server has started", () -> {
            requireAlive();
            return Files.readString(log).contains("Running ");
        });
        return this;
    }

    Server ready() throws Exception {
        started();
        Waiting.until("the server is ready", () -> {
            requireAlive();
            try {
                return !get("/q/health/ready", "").isEmpty();
            } catch (IOException notYet) {
                return false;
            }
        });
        return this;
    }

    Scrape scrape() throws IOException {
        return new Scrape(get("/q/metrics", ""));
    }

    String get(String path, String token) throws IOException {
        URLConnection connection = URI.create("http://" + http + path).toURL().openConnection();
        connection.setReadTimeout(120_000);
        connection.setRequestProperty("Accept", "*/*");
        if (!token.isEmpty()) {
            connection.setRequestProperty("Authorization", "Bearer " + token);
        }
        try (InputStream body = connection.getInputStream()) {
            return new String(body.readAllBytes(), UTF_8);
        }
    }

    /** What outlives a full collection, which this brings about. */
    double liveHeapMib() throws IOException {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        Process histogram = new ProcessBuilder(jcmd, Long.toString(process.pid()), "GC.class_histogram").start();
        String text = new String(histogram.getInputStream().readAllBytes(), UTF_8).strip();
        Files.writeString(log.resolveSibling("heap.txt"), text);
        return Long.parseLong(text.substring(text.lastIndexOf(' ') + 1)) / (double) (1 << 20);
    }

    void requireAlive() throws IOException {
        if (!process.isAlive()) {
            throw new IllegalStateException("The server has ended:\n" + Files.readString(log));
        }
    }
}
