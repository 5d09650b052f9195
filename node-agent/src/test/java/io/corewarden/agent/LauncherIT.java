package io.corewarden.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The packaged agent, started the way a site starts it. */
@EnabledOnOs(OS.LINUX)
@Timeout(120)
class LauncherIT {

    private static final Path TARGET = Path.of(System.getProperty("corewarden.root"), "node-agent/target");
    private static final Path LAUNCHER = TARGET.resolve("corewarden-agent");
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    @TempDir
    Path folder;

    private String javaHome = System.getProperty("java.home");
    private Process agent;

    @AfterEach
    void endAgent() {
        if (agent != null) {
            agent.destroyForcibly();
        }
    }

    @Test
    void itRunsFromAFolderWithSpacesThroughALink() throws IOException, InterruptedException {
        Path home = Files.createDirectory(folder.resolve("my tools"));
        Files.copy(LAUNCHER, home.resolve("corewarden-agent"), StandardCopyOption.COPY_ATTRIBUTES);
        Files.copy(TARGET.resolve("corewarden-agent.jar"), home.resolve("corewarden-agent.jar"));
        Files.createSymbolicLink(home.resolve("lib"), TARGET.resolve("lib"));
        javaHome = Files.createSymbolicLink(folder.resolve("my java"), Path.of(javaHome))
                .toString();
        Path link = Files.createSymbolicLink(folder.resolve("agent"), home.resolve("corewarden-agent"));

        start(link, "--json", "--samples", "2", "--interval", "200 ms", "--node", "n7");

        assertThat(agent.waitFor()).isZero();
        assertThat(Files.readAllLines(folder.resolve("out")))
                .hasSize(2)
                .allMatch(line -> line.startsWith("{\"node\":\"n7\","));
    }

    @Test
    void aWrongJavaHomeIsAClearError() throws IOException, InterruptedException {
        javaHome = folder.toString();

        start(LAUNCHER, "--help");

        assertThat(agent.waitFor()).isEqualTo(1);
        assertThat(log()).hasLineCount(1).contains("JAVA_HOME");
    }

    @Test
    void withASilentBrokerItBuffersServesMetricsAndStopsWhenTold() throws IOException, InterruptedException {
        try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            Path credential = Files.writeString(
                    folder.resolve("credential"),
                    "corewarden.cluster=lab\ncorewarden.node=n9\nbootstrap.servers=127.0.0.1:" + silent.getLocalPort());
            start(LAUNCHER, "--credential", credential.toString(), "--interval", "100ms", "--metrics", "127.0.0.1:0");
            await().atMost(PATIENCE).until(() -> log().contains("Measuring node n9"));
            Matcher address = Pattern.compile("http://\\S+").matcher(log());
            assertThat(address.find()).isTrue();

            String metrics = await().atMost(PATIENCE)
                    .until(() -> scrape(address.group()), text -> text.matches("(?s).*_buffered_samples [1-9].*"));

            assertThat(metrics)
                    .contains("corewarden_agent_bus_up 0.0", "corewarden_agent_samples_sent_total 0.0")
                    .containsPattern("corewarden_agent_sweep_seconds_count [1-9]")
                    .containsPattern("process_resident_memory_bytes [1-9]");
            assertThat(metrics.lines().filter(line -> line.contains("{")))
                    .isNotEmpty()
                    .allMatch(line -> line.matches("\\w+\\{claim=\"(job|none|obscure)\",} .*"));
            assertThat(agent.info().command().orElseThrow()).endsWith("/java");

            agent.destroy();

            assertThat(agent.waitFor()).isEqualTo(143);
            assertThat(log()).contains("Stopping with samples unsent").doesNotContain("\tat ");
        }
    }

    private void start(Path launcher, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(launcher.toString()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectOutput(folder.resolve("out").toFile())
                .redirectError(folder.resolve("log").toFile());
        builder.environment().put("JAVA_HOME", javaHome);
        agent = builder.start();
    }

    private String log() throws IOException {
        return Files.readString(folder.resolve("log"));
    }

    private static String scrape(String address) throws IOException {
        try (InputStream in = URI.create(address).toURL().openStream()) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
