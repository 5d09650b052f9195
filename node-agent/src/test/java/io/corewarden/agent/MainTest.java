package io.corewarden.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MainTest {

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --node n1                        | give --credential FILE
            --jsno                           | unknown option '--jsno'
            --json --json                    | given twice
            --json --credential f            | Give only one
            --samples 2                      | goes with --json
            --json --samples 0               | is not a count
            --json --samples 99999999999     | is not a count
            --json --interval                | needs a value
            --credential --node n1           | needs a value
            --json --interval 5              | has no unit
            --json --interval=0              | Give 100ms to 5m
            --json --interval 1h             | Give 100ms to 5m
            --json --metrics 9471            | is not an address
            --json --metrics localhost:70000 | is not an address
            --json --job-variable A=B        | is not a variable's name
            --json --node a/b                | is not a node name
            --credential no-such-file        | no such credential file
            """)
    void badUsageIsExitTwoAndOneLine(String arguments, String complaint) throws InterruptedException {
        assertThat(run("Linux", arguments.split(" ", -1))).isEqualTo(2);
        assertThat(complaint()).contains(complaint);
        assertThat(out.size()).isZero();
    }

    @Test
    void offLinuxThereIsHelpAndOtherwiseAClearRefusal() throws InterruptedException {
        assertThat(run("Mac OS X", "--help")).isZero();
        assertThat(out.toString(UTF_8)).startsWith("Usage: corewarden agent");

        assertThat(run("Mac OS X", "--json")).isEqualTo(1);
        assertThat(complaint()).contains("Run it on a Linux node");
    }

    @Test
    void aCredentialForAnotherRoleIsRefused() throws IOException, InterruptedException {
        assertThat(runWithCredential("corewarden.role=reader")).isEqualTo(2);
        assertThat(complaint()).contains("role 'reader'", "corewarden enroll");
    }

    @Test
    void aSettingThatKafkaRefusesIsNamed() throws IOException, InterruptedException {
        assertThat(runWithCredential("security.protocol=PIGEON")).isEqualTo(2);
        assertThat(complaint()).contains("security.protocol");
    }

    @Test
    void aMangledLoginIsReportedWithoutItsPassword() throws IOException, InterruptedException {
        int exit = runWithCredential("""
                security.protocol=SASL_PLAINTEXT
                sasl.mechanism=PLAIN
                sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required hunter2;
                """);

        assertThat(exit).isEqualTo(2);
        assertThat(complaint()).contains("sasl.jaas.config").doesNotContain("hunter2");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aBusyMetricsPortIsAClearError() throws IOException, InterruptedException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String address = "127.0.0.1:" + taken.getLocalPort();

            assertThat(run("Linux", "--json", "--samples", "1", "--metrics", address))
                    .isEqualTo(2);
            assertThat(complaint()).contains(address, "--metrics");
        }
    }

    private int runWithCredential(String lines) throws IOException, InterruptedException {
        try (ServerSocket broker = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Path file = Files.writeString(
                    folder.resolve("credential"),
                    "corewarden.cluster=lab\nbootstrap.servers=127.0.0.1:" + broker.getLocalPort() + "\n" + lines);
            return run("Linux", "--credential", file.toString(), "--metrics", "off");
        }
    }

    private int run(String system, String... arguments) throws InterruptedException {
        return Main.run(
                List.of(arguments), system, new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8));
    }

    private String complaint() {
        assertThat(err.toString(UTF_8)).startsWith("corewarden agent: ").hasLineCount(1);
        return err.toString(UTF_8);
    }
}
