package io.corewarden.server.demo;

import io.corewarden.server.config.Endpoint;
import io.corewarden.server.config.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.Utils;

/** The demo's temporary directory: its configuration, its broker's data and its logs. */
record Workspace(Path directory) implements AutoCloseable {

    private static final int LOG_LINES = 10;
    private static final String CONFIGURATION = """
            cluster: demo
            data-dir: .
            bus: {listen: "%s", partitions: 1}
            http: {listen: "%s"}
            """;

    static Workspace create(String settings) throws IOException {
        Workspace workspace = new Workspace(Files.createTempDirectory("corewarden-demo-"));
        Object[] ports =
                Stream.generate(Endpoint::freeOnLoopback).distinct().limit(2).toArray();
        Files.writeString(workspace.configuration(), CONFIGURATION.formatted(ports[0], ports[1]) + settings);
        return workspace;
    }

    Path configuration() {
        return directory.resolve(Site.FILE_NAME);
    }

    Path serverLog() {
        return directory.resolve("server.log");
    }

    Path agentLog() {
        return directory.resolve("agent.log");
    }

    /** The logs go with the directory, so a failure must quote them. */
    String lastLogLines() throws IOException {
        List<String> last = new ArrayList<>();
        for (Path log : List.of(serverLog(), agentLog())) {
            List<String> lines = Files.exists(log) ? Files.readAllLines(log) : List.of();
            lines.subList(Math.max(0, lines.size() - LOG_LINES), lines.size())
                    .forEach(line -> last.add(log.getFileName() + ": " + line));
        }
        return String.join("\n", last);
    }

    @Override
    public void close() throws IOException {
        Utils.delete(directory.toFile());
    }
}
