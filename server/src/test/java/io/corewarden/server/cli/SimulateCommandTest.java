package io.corewarden.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SimulateCommandTest {

    private static final String HISTORY = """
            JobID|User|Submit|Elapsed|AllocCPUS
            1|alice|2026-01-01T00:00:00|10:00:00|1
            1.batch||2026-01-01T00:00:00|10:00:00|1
            2|alice|2026-01-01T00:00:00|10:00:00|1
            3|carol|2026-01-01T01:00:00|00:10:00|1
            """;

    @TempDir
    Path directory;

    @BeforeEach
    void exportTheHistory() throws IOException {
        Files.writeString(directory.resolve("history"), HISTORY);
    }

    @Test
    void jsonHoldsBothReplaysUnderTheSitesSettings() throws IOException {
        new Shell(directory).configured("policies: {fair-share: {mode: observe, wait: 1m}}");

        Shell.Result result = run("history --hosts 1 --cpus-per-host 2 --json --config corewarden.yaml");

        JsonNode json = new ObjectMapper().readTree(result.out());
        assertThat(result.exit()).isZero();
        assertThat(json.at("/baseline/jobs").asInt()).isEqualTo(3);
        assertThat(json.at("/baseline/meanWaitWithinShareSeconds").asDouble()).isEqualTo(9 * 3600 / 3.0);
        assertThat(json.at("/corewarden/meanWaitWithinShareSeconds").asDouble()).isEqualTo(60 / 3.0);
        assertThat(json.at("/corewarden/suspensions").asInt()).isEqualTo(1);
        assertThat(json.at("/corewarden/suspendedSeconds/max").asInt()).isEqualTo(600);
        assertThat(json.at("/skipped/0/cause").asText()).isEqualTo("not-a-job");
        assertThat(result.err()).contains("left out 1 row", "replaying 3 jobs");
    }

    @Test
    void aPluginInTheSitesDirectoryIsEnforcedAndOneThatBreaksIsNamed() throws IOException {
        ExamplePlugin.dropInto(directory.resolve("plugins"));
        new Shell(directory).configured("""
                policies:
                  debug-queue: {queue: simulated, steps: [{after: 1m, do: notify}, {after: 30m, do: terminate}]}
                """);
        String command = "history --hosts 1 --cpus-per-host 2 --config corewarden.yaml";

        assertThat(run(command).out()).containsPattern("debug-queue +terminate +1 +1 +1 +1");
        JsonNode json = new ObjectMapper().readTree(run(command + " --json").out());
        assertThat(json.at("/decisions/1/action").asText()).isEqualTo("terminate");
        assertThat(json.at("/corewarden/meanWaitSeconds").asDouble()).isZero();

        Files.writeString(directory.resolve("plugins/broken.jar"), "not a jar");
        Shell.Result result = run(command);
        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.err()).contains("broken.jar was disabled");
    }

    @Test
    void aPersonGetsTablesAndAReport() {
        Shell.Result result = run("history --hosts 1 --cpus-per-host 2 --html report.html");

        assertThat(result.out()).containsPattern("Wait within share, mean +3.0 h +10 s +1,080.0 times shorter");
        assertThat(directory.resolve("report.html")).content().contains("<svg", "<td>carol</td>");
    }

    @Test
    void badInputGivesExitTwoAndTheCause() throws IOException {
        Files.writeString(directory.resolve("letter"), "Dear colleague,\n");

        assertRefused("letter --hosts 1 --cpus-per-host 2", "not a job history");
        assertRefused("absent --hosts 1 --cpus-per-host 2", "no such file");
        assertRefused("history --hosts 1", "--cpus-per-host is missing");
        assertRefused("history --hosts 0 --cpus-per-host 2", "between 1 and");
        assertRefused("history --generate 1", "either a trace");
        assertRefused("--generate 1 --html absent/report.html", "cannot be written");
        assertRefused("history --hosts 1 --cpus-per-host 2 --html ./history", "would overwrite");
        assertThat(directory.resolve("history")).hasContent(HISTORY);
    }

    private void assertRefused(String arguments, String cause) {
        Shell.Result result = run(arguments);
        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err()).contains(cause);
        assertThat(result.out()).isEmpty();
    }

    private Shell.Result run(String arguments) {
        return new Shell(directory).run(("simulate " + arguments).split(" ", -1));
    }
}
