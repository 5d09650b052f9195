package io.corewarden.server.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.server.config.Endpoint;
import io.corewarden.server.system.LocalSite;
import io.corewarden.server.system.Program;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class FailedStartIT {

    @Test
    void aRoleThatFailsInsideQuarkusSaysWhy(@TempDir Path directory) throws Exception {
        Path state = Files.createFile(
                Files.createDirectory(directory.resolve("data")).resolve("aggregator"));
        try (LocalSite site = new LocalSite(directory)) {
            site.configure("bus: {listen: '" + Endpoint.freeOnLoopback() + "'}");

            Program server = site.start("server", "broker,aggregator");

            assertThat(server.awaitExit()).isOne();
            assertThat(server.err()).contains("the services could not start", state.toString());
        }
    }
}
