package io.corewarden.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.api.Policy;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;

/** The manual's plugin, built without Maven. */
final class ExamplePlugin {

    private static final Path SOURCES = Path.of(System.getProperty("corewarden.root"), "examples/plugin/src/main");

    private ExamplePlugin() {}

    static void dropInto(Path plugins) throws IOException {
        String classes =
                Files.createDirectories(plugins).resolveSibling("classes").toString();
        String api = Path.of(URI.create(Policy.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toString()))
                .toString();
        run("javac", "-proc:none", "-cp", api, "-d", classes, SOURCES + "/java/org/example/DebugQueue.java");
        run("jar", "-cf", plugins + "/debug-queue.jar", "-C", classes, ".", "-C", SOURCES + "/resources", ".");
    }

    private static void run(String tool, String... arguments) {
        assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }
}
