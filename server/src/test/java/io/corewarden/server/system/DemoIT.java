package io.corewarden.server.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
@Tag("alone")
class DemoIT {

    @TempDir
    Path temporary;

    private Program demo(List<String> prefix, String... arguments) throws Exception {
        List<String> words = new ArrayList<>(prefix);
        words.addAll(Program.corewarden(arguments));
        ProcessBuilder builder = new ProcessBuilder(words);
        builder.environment().put("COREWARDEN_JAVA_OPTS", "-Djava.io.tmpdir=" + temporary);
        return new Program("demo", builder);
    }

    private static boolean isRunning(ProcessHandle process) {
        // A dead process that nobody has reaped has no command.
        return process.isAlive() && process.info().command().isPresent();
    }

    private static boolean isStopped(ProcessHandle process) {
        try {
            return Files.readString(Path.of("/proc/" + process.pid() + "/status"))
                    .contains("State:\tT");
        } catch (IOException ended) {
            return false;
        }
    }

    /** Asks the console's API, at the address and with the token of the link that the demo printed. */
    private static String ask(String narration, String path) throws IOException, InterruptedException {
        Matcher link = Pattern.compile("(http://\\S+)/login#token=(\\S+)").matcher(narration);
        assertThat(link.find()).as(narration).isTrue();
        HttpRequest request = HttpRequest.newBuilder(URI.create(link.group(1) + "/api/v1" + path))
                .header("Authorization", "Bearer " + link.group(2))
                .build();
        return HttpClient.newHttpClient()
                .send(request, HttpResponse.BodyHandlers.ofString())
                .body();
    }

    @Test
    @Tag("slow")
    void fiveHundredSimulatedNodesFillTheConsoleWithEveryStory() throws Exception {
        long began = System.nanoTime();
        try (Program demo = demo(List.of(), "demo", "--nodes=500")) {
            demo.awaitText("/login#token=");
            System.out.println("MEASURED the link to 500 nodes came after "
                    + Duration.ofNanos(System.nanoTime() - began).toSeconds() + " s");
            demo.awaitText("press Ctrl-C");
            System.out.println("MEASURED every story had happened after "
                    + Duration.ofNanos(System.nanoTime() - began).toSeconds() + " s");

            LocalSite.eventually()
                    .untilAsserted(() -> assertThat(ask(demo.out(), "/decisions?policy=capacity"))
                            .contains("Each of 40 nodes", "offline-cpus", "cpuset"));
            LocalSite.eventually()
                    .untilAsserted(() -> assertThat(ask(demo.out(), "/decisions?action=lend"))
                            .contains("applied"));
            demo.stop();
            assertThat(temporary).isEmptyDirectory();
        }
    }

    @Test
    void theThreeStoriesAreToldAndTheLinkOpensTheConsoleOnThem() throws Exception {
        long began = System.nanoTime();
        try (Program demo = demo(List.of(), "demo", "--once", "--json")) {
            demo.awaitText("\"action\":\"notify\"");
            System.out.println("MEASURED first decision of the demo after "
                    + Duration.ofNanos(System.nanoTime() - began).toSeconds() + " s");
            List<ProcessHandle> started =
                    new ArrayList<>(demo.process().descendants().toList());
            demo.awaitText("The starved colleague");
            long loanBegan = System.nanoTime();
            assertThat(ask(demo.err(), "/decisions")).contains("terminate", "cores-counted");
            demo.awaitText("SIGSTOP");
            started.addAll(demo.process().descendants().toList());
            demo.succeeds();
            System.out.println("MEASURED the demo's loan and clean-up took "
                    + Duration.ofNanos(System.nanoTime() - loanBegan).toSeconds() + " s");

            List<JsonNode> lines = new ObjectMapper()
                    .readerFor(JsonNode.class)
                    .<JsonNode>readValues(demo.out())
                    .readAll();
            assertThat(lines)
                    .extracting(
                            line -> line.at("/subject/user").asText(),
                            line -> line.path("action").asText(),
                            line -> line.path("status").asText())
                    .startsWith(
                            tuple("alice", "notify", ""),
                            tuple("alice", "notify", "applied"),
                            tuple("alice", "terminate", ""),
                            tuple("alice", "terminate", "applied"),
                            tuple("", "notify", ""),
                            tuple("", "notify", "applied"),
                            tuple("", "set-node-cpus", ""),
                            tuple("", "set-node-cpus", "applied"))
                    .contains(tuple("bob", "notify", "applied"))
                    .containsSubsequence(tuple("carol", "lend", ""), tuple("carol", "lend", "applied"))
                    .endsWith(tuple("carol", "resume", "applied"))
                    .hasSize(19);
            assertThat(demo.err())
                    .contains(
                            "The timings are short",
                            "used  demand",
                            "both are still running",
                            "use_hyperthreads",
                            "repaired it once",
                            "went on where they were");
            assertThat(started).hasSizeGreaterThan(6).noneMatch(DemoIT::isRunning);
            assertThat(temporary).isEmptyDirectory();
        }
    }

    @Test
    @Tag("slow")
    void killingTheDemoOutrightLeavesNoStoppedProcess() throws Exception {
        try (Program demo = demo(List.of(), "demo")) {
            demo.awaitText("SIGSTOP");
            List<ProcessHandle> started = demo.process().descendants().toList();
            try {
                await().until(() -> started.stream().filter(DemoIT::isStopped).count() == 2);

                demo.process().destroyForcibly();

                await().atMost(Program.PATIENCE).until(() -> started.stream().noneMatch(DemoIT::isRunning));
            } finally {
                started.forEach(ProcessHandle::destroyForcibly);
            }
        }
    }

    @Test
    void ctrlCLeavesNothingBehind() throws Exception {
        // As at a terminal: a process group of its own, which does not ignore the signal, and all of which gets it.
        try (Program demo = demo(List.of("setsid", "env", "--default-signal=INT"), "demo")) {
            demo.awaitText("used  demand");
            List<ProcessHandle> started = demo.process().descendants().toList();
            assertThat(temporary).isDirectoryContaining(Files::isDirectory);

            new Program(
                            "ctrl-c",
                            new ProcessBuilder(
                                    "sh",
                                    "-c",
                                    "kill -s INT -- -" + demo.process().pid()))
                    .succeeds();
            demo.awaitExit();

            assertThat(demo.out()).endsWith("Everything is stopped and cleaned up.\n");
            assertThat(demo.err()).isEmpty();
            assertThat(started).hasSizeGreaterThan(6).noneMatch(DemoIT::isRunning);
            assertThat(temporary).isEmptyDirectory();
        }
    }
}
