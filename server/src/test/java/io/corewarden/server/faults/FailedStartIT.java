package io.corewarden.server.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.server.config.Endpoint;
import io.corewarden.server.system.LocalSite;
import io.corewarden.server.system.Program;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class FailedStartIT {

    @Test
    void aRoleThatFailsInsideQuarkusSaysWhy(@TempDir Path directory) throws Exception {
        try (LocalSite site = new LocalSite(directory)) {
            Path file = site.configure("bus: {listen: '" + Endpoint.freeOnLoopback() + "'}");
            ProcessBuilder command = new ProcessBuilder(Program.corewarden(
                    "server", "--config=" + file, "--roles=broker,aggregator", "--http=" + Endpoint.freeOnLoopback()));
            command.environment().put("COREWARDEN_JAVA_OPTS", "-Dkafka-streams.num.stream.threads=many");

            Program server = site.adopt(new Program("server", command));

            assertThat(server.awaitExit()).isOne();
            assertThat(server.err()).contains("the services could not start", "num.stream.threads");
        }
    }
}
