package io.corewarden.server.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class Lz4LibraryTest {

    @Test
    void itIsLoadedAndLeavesNoFileForAKilledServerToForget() throws IOException {
        Lz4Library.load();

        assertThat(Files.readAllLines(Path.of("/proc/self/maps")))
                .filteredOn(mapping -> mapping.contains("liblz4-java"))
                .isNotEmpty()
                .allMatch(mapping -> mapping.endsWith("(deleted)"));
    }
}
