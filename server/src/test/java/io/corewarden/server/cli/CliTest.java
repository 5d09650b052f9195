package io.corewarden.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.server.cli.Shell.Result;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CliTest {

    private final Shell shell;

    CliTest(@TempDir Path directory) {
        shell = new Shell(directory);
    }

    @ParameterizedTest
    @ValueSource(strings = {"enroll", "agent", "check-config", "decisions"})
    void eachCommandIsListedAndHasItsOwnHelp(String command) {
        Result help = shell.run(command, "--help");

        assertThat(shell.run("--help").out()).contains("\n  " + command + " ");
        assertThat(help.exit()).isZero();
        assertThat(help.out()).startsWith("Usage: corewarden " + command);
    }

    @Test
    void noCommandIsBadUsage() {
        Result result = shell.run();

        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err()).startsWith("Usage: corewarden");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "decisoins|corewarden decisions",
                "decisions --since 5|has no unit",
                "decisions --limit 0|--limit must be",
                "decisions --config missing.yaml|missing.yaml: no such file",
                "check-config|FILE",
                "enroll|--out",
                "enroll --out f --role admin|reader",
                "enroll --out f --role reader --node n1|--node is for agents",
                "enroll --out f --node n[1-4]|not a host name",
                "enroll --out missing/f|not a directory",
                "enroll --force --out .|not an ordinary file",
                "agent --credential f|launcher"
            })
    void badUsageExitsWithTwoAndSaysWhy(String line, String why) {
        Result result = shell.run(line.split(" ", -1));

        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err()).contains(why).doesNotContain("Exception");
        assertThat(result.out()).isEmpty();
    }

    @Test
    void aValidFileIsSummedUpWithoutItsSecrets() throws IOException {
        shell.configured("""
                cluster: lab
                scheduler: slurm
                data-dir: /data
                bus: {bootstrap-servers: k1, properties: {ssl.key.password: hunter2}}
                """);

        assertThat(shell.run("check-config", "corewarden.yaml").out())
                .contains("is valid", "k1:9092")
                .doesNotContain("hunter2");
        assertThat(shell.run("check-config", "--json", "corewarden.yaml")).isEqualTo(new Result(0, """
                {"valid":true,"file":"corewarden.yaml","cluster":"lab","scheduler":"slurm","dataDir":"/data",\
                "bus":{"embedded":false,"address":"k1:9092","partitions":12},"http":"127.0.0.1:9470",\
                "policies":{"capacity":"observe: notify after 1m","fair-share":"observe","overuse":"observe: notify after 1m","stray":"observe: notify after 5m"}}
                """, ""));
    }

    @Test
    void aWrongFileExitsWithTwoAndOneMessage() throws IOException {
        Result result = shell.configured("cluster: lab\nbuss: {}\n").run("check-config", "--json", "corewarden.yaml");

        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err()).hasLineCount(1).contains("corewarden.yaml:2", "buss");
        assertThat(result.out()).startsWith("{\"valid\":false");
    }
}
