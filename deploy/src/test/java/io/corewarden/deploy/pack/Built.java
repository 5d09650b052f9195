package io.corewarden.deploy.pack;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** The checkout, and the packages that the slow profile has made of it. */
final class Built {

    static final Path CHECKOUT = Path.of(System.getProperty("corewarden.root"));
    static final Path PACKAGES = CHECKOUT.resolve("deploy/target/packages");

    private Built() {}

    static Path file(String glob) {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(PACKAGES, glob)) {
            return files.iterator().next();
        } catch (IOException e) {
            throw new UncheckedIOException("The packages are made by: ./mvnw -Ppackages package", e);
        }
    }

    static Path unpack(String glob, Path directory) throws IOException {
        Files.createDirectories(directory);
        Machine.HERE.ok("tar -xzf \"$1\" --strip-components=1 -C \"$2\"", file(glob), directory);
        return directory;
    }

    static ConditionFactory eventually() {
        return Awaitility.await().atMost(Duration.ofMinutes(4)).pollInterval(Duration.ofSeconds(1));
    }

    /** The three stories have ended as they should. */
    static void assertDemoEnded(String decisionsAndOutcomes) {
        assertThat(decisionsAndOutcomes)
                .containsPattern("\"action\":\"terminate\".*\"status\":\"applied\"")
                .containsPattern("\"action\":\"lend\".*\"status\":\"applied\"")
                .contains("\"policy\":\"capacity\"");
    }
}
