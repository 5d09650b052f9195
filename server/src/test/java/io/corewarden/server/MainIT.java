package io.corewarden.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.server.broker.SharedBroker;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The packaged program, through the launcher. */
@ExtendWith(SharedBroker.Extension.class)
class MainIT {

    private record Result(int exit, String out, String err) {}

    @TempDir
    Path directory;

    private Result run(String... args) throws Exception {
        List<String> command = new ArrayList<>(List.of(System.getProperty("corewarden.root") + "/corewarden"));
        command.addAll(List.of(args));
        Path err = directory.resolve("err");
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(directory.toFile()).redirectError(err.toFile());
        builder.environment().put("COREWARDEN_NO_BUILD", "1");
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        Process process = builder.start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Result(process.waitFor(), out, Files.readString(err));
    }

    @Test
    void itKnowsItsVersion() throws Exception {
        assertThat(run("--version").out()).matches("corewarden \\d+\\.\\d+\\.\\d+\\S*\n");
    }

    @Test
    void aCommandThatUsesKafkaPrintsItsOwnWordsAndNoOthers(SharedBroker shared) throws Exception {
        shared.withTopics("packaged");
        Files.writeString(directory.resolve("corewarden.yaml"), shared.yaml("packaged"));

        assertThat(run("decisions", "--json")).isEqualTo(new Result(0, "", "corewarden: no decisions yet.\n"));
    }

    @Test
    void aWrongConfigurationIsOneLineAndExitTwo() throws Exception {
        Files.writeString(directory.resolve("corewarden.yaml"), "cluster: a.b\n");

        Result result = run("decisions");

        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err()).hasLineCount(1).contains("corewarden.yaml:1");
    }
}
