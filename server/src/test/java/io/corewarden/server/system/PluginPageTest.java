package io.corewarden.server.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PluginPageTest {

    @Test
    void theExampleIsWhatThePageShowsAndItsPluginHasThirtyLines() throws IOException {
        Path example = PluginPage.CHECKOUT.resolve("examples/plugin");
        Map<String, String> files = new HashMap<>();
        files.put("pom.xml", Files.readString(example.resolve("pom.xml")));
        try (Stream<Path> sources = Files.walk(example.resolve("src"))) {
            for (Path file : sources.filter(Files::isRegularFile).toList()) {
                files.put(example.relativize(file).toString(), Files.readString(file));
            }
        }

        assertThat(PluginPage.read().files()).isEqualTo(files);
        assertThat(files.get("src/main/java/org/example/DebugQueue.java").lines())
                .hasSizeLessThanOrEqualTo(30);
    }
}
