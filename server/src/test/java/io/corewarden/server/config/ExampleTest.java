package io.corewarden.server.config;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.engine.settings.PolicySettings;
import io.corewarden.server.contract.Schemas;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the manual shows must work. */
class ExampleTest {

    private static final Path ROOT = Path.of(System.getProperty("corewarden.root"));
    private static final Pattern YAML = Pattern.compile("(?s)```yaml\n(.*?)```");

    @TempDir
    Path directory;

    private Site read(Path file) {
        return Site.read(file, new Host(Map.of("HOME", directory.toString()), directory, false, file));
    }

    @Test
    void theExampleFileMeansWhatItSays() throws IOException {
        assertThat(Schemas.errorsInConfiguration(Files.readString(ROOT.resolve("examples/corewarden.yaml"))))
                .isEmpty();
        assertThat(read(ROOT.resolve("examples/corewarden.yaml")).engine().policies())
                .extracting(PolicySettings::terms)
                .contains("enforce: notify after 1m; terminate after 10m if it harms others; terminate after 1h");
    }

    @Test
    void everyConfigurationInTheManualIsValid() throws IOException {
        List<String> shown = new ArrayList<>();
        try (Stream<Path> pages = Files.list(ROOT.resolve("docs"))) {
            for (Path page :
                    pages.filter(file -> file.toString().endsWith(".md")).toList()) {
                YAML.matcher(Files.readString(page)).results().forEach(block -> shown.add(block.group(1)));
            }
        }

        // Stands for any file that holds a password or a webhook's address.
        Path secret = Files.writeString(directory.resolve("secret"), "https://127.0.0.1/hook");

        assertThat(shown).isNotEmpty().allSatisfy(yaml -> {
            String local = yaml.replaceAll("(password|url)-file: [^\\s,}]+", "$1-file: " + secret.getFileName());
            read(Files.writeString(directory.resolve("shown.yaml"), local)).engine();
            assertThat(Schemas.errorsInConfiguration(yaml)).isEmpty();
        });
    }
}
