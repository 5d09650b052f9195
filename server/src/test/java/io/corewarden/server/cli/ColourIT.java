package io.corewarden.server.cli;

import static io.corewarden.server.bus.Clients.send;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.corewarden.server.broker.SharedBroker;
import io.corewarden.server.history.Happenings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The packaged program on a pseudo-terminal, which util-linux's {@code script} provides. */
@ExtendWith(SharedBroker.Extension.class)
class ColourIT {
    private static final Path SCRIPT = Path.of("/usr/bin/script");

    @Test
    void colourIsForATerminalAloneAndNotEvenThereWithNoColor(SharedBroker shared, @TempDir Path directory)
            throws Exception {
        assumeTrue(Files.isExecutable(SCRIPT) || "true".equals(System.getenv("CI")), SCRIPT + " is not installed");
        send(shared.withTopics("colour"), Happenings.of("colour"));
        Files.writeString(directory.resolve("corewarden.yaml"), shared.yaml("colour"));
        String commands = "\"$CW\" jobs </dev/null; echo ===; NO_COLOR=1 \"$CW\" jobs; echo ===; \"$CW\" jobs | cat";
        ProcessBuilder builder = new ProcessBuilder(SCRIPT.toString(), "-qec", commands, "/dev/null")
                .directory(directory.toFile())
                .redirectErrorStream(true);
        builder.environment().remove("NO_COLOR");
        builder.environment()
                .putAll(Map.of(
                        "CW", System.getProperty("corewarden.root") + "/corewarden",
                        "COREWARDEN_NO_BUILD", "1",
                        "JAVA_HOME", System.getProperty("java.home"),
                        "SHELL", "/bin/sh",
                        "TERM", "xterm"));

        String[] screens = new String(builder.start().getInputStream().readAllBytes(), UTF_8).split("===", -1);

        assertThat(screens).hasSize(3);
        assertThat(screens[0]).contains("\u001b[32mrunning\u001b[0m").doesNotContain("\u001b[2J");
        assertThat(screens[1]).contains("running").doesNotContain("\u001b");
        assertThat(screens[2]).contains("running").doesNotContain("\u001b");
    }
}
