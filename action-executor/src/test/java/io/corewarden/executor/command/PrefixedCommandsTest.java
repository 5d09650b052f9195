package io.corewarden.executor.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.corewarden.executor.command.Commands.Result;
import io.corewarden.executor.scheduler.SchedulerException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PrefixedCommandsTest {

    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final Map<String, String> OWN = Map.of("PATH", "/usr/bin:/bin", "SQUEUE_USERS", "alice");
    private static final List<String> AWKWARD = List.of(
            "",
            " two  words ",
            "it's",
            "'; echo no; '",
            "$(echo no) `echo no` $HOME ~ * !! %s %1$s \\",
            "line\n}\nEND\n",
            "\\\n",
            "-n",
            "āĂăĄąĆćĈ 日本");

    @TempDir
    Path directory;

    private static Commands through(String... prefix) {
        return new PrefixedCommands(new ChildProcesses(PATIENCE), List.of(prefix), OWN);
    }

    /** A prefix that is this script, with {@code "$@"} for what it was asked to run. */
    private static Commands throughScript(String script) {
        return through("sh", "-c", script, "prefix");
    }

    static Stream<Commands> prefixes() {
        return Stream.of(
                through("env"),
                throughScript("exec bash -c \"$*\""),
                throughScript("exec bash --posix"),
                throughScript("printf 'Welcome'; echo 'Users must be known' >&2; \"$@\"; echo Bye >&2"));
    }

    @ParameterizedTest
    @MethodSource("prefixes")
    void everyWordArrivesAsItWasWithNothingOfThePrefixsOwn(Commands commands) throws Exception {
        List<String> argv =
                new ArrayList<>(List.of("sh", "-c", "printf '[%s]' \"$@\"; printf oops >&2; exit 255", "-"));
        argv.addAll(AWKWARD);

        assertThat(commands.run(argv, Map.of()))
                .isEqualTo(new Result(255, "[" + String.join("][", AWKWARD) + "]", "oops"));
    }

    @Test
    void theProgramGetsItsOwnVariablesAndTheFarSidesPath() throws Exception {
        Result result = through("env").run(List.of("env"), Map.of("PATH", "/here/only", "FORMAT", "a'b $c"));

        assertThat(result.out().lines())
                .contains("PATH=/usr/bin:/bin", "FORMAT=a'b $c")
                .noneMatch(line -> line.startsWith("SQUEUE_USERS"));
    }

    @Test
    void aFileIsWrittenWhereTheProgramRunsAndRemoved() throws Exception {
        String text = String.join("\n", AWKWARD).repeat(5_000);

        Result result = through("env")
                .runWithFile(List.of("sh", "-c", "cat \"$0\"; echo \"$1 $0\" >&2"), text, List.of("after"), Map.of());

        assertThat(result.out()).isEqualTo(text);
        assertThat(result.err()).startsWith("after /");
        assertThat(Path.of(result.err().substring("after ".length()).strip())).doesNotExist();
    }

    @Test
    void theExitCodeSurvivesAFloodOfComplaints() throws Exception {
        Result result = through("env").run(List.of("sh", "-c", "seq 100000 >&2; exit 3"), Map.of());

        assertThat(result.exitCode()).isEqualTo(3);
        assertThat(result.err()).startsWith("1\n2\n").endsWith("\n100000\n").hasSizeLessThan(20_000);
    }

    @Test
    void aPrefixThatFailsIsNotTakenForTheSchedulersAnswer() {
        assertThatThrownBy(() ->
                        throughScript("echo 'permission denied' >&2; exit 255").run(List.of("squeue"), Map.of()))
                .isExactlyInstanceOf(SchedulerException.class)
                .hasMessageContainingAll("squeue (through sh)", "exit code 255", "'permission denied'", "echo id |");
    }

    @Test
    void outputWhoseEndWasNotSeenIsNotUsed() {
        assertThatThrownBy(() -> throughScript("\"$@\" 2>/dev/null").run(List.of("echo", "one job"), Map.of()))
                .hasMessageContaining("did not come back");
        assertThatThrownBy(() -> throughScript("\"$@\"; exit 255").run(List.of("echo", "one job"), Map.of()))
                .hasMessageContaining("did not come back");
    }

    @Test
    void aScriptThatIsCutShortAnywhereRunsTheWholeCommandOrNothing() throws Exception {
        Path first = directory.resolve("first");
        Path second = directory.resolve("second");
        String script = new FarScript(Map.of(), PATIENCE)
                .words(List.of("touch", first.toString(), second.toString()))
                .text("mark");

        for (int length = 0; length <= script.length(); length++) {
            Process shell = new ProcessBuilder("sh").start();
            shell.getOutputStream().write(script.substring(0, length).getBytes(StandardCharsets.UTF_8));
            shell.getOutputStream().close();
            shell.waitFor();
            assertThat(Files.exists(second)).as("after %d characters", length).isEqualTo(Files.exists(first));
        }
        assertThat(second).exists();
    }

    @Test
    void aCommandThatOutlivesItsPrefixIsKilledWhereItRuns() throws Exception {
        Path pid = directory.resolve("pid");
        // As on another machine, it is no descendant of ours.
        Commands commands = new PrefixedCommands(
                new ChildProcesses(Duration.ofSeconds(1)),
                List.of("sh", "-c", "setsid --fork \"$@\"; exec sleep 600", "prefix"),
                OWN);

        assertThatThrownBy(() ->
                        commands.run(List.of("sh", "-c", "echo $$ >\"$0\"; exec sleep 600", pid.toString()), Map.of()))
                .hasMessageContaining("gave no answer in 1s");

        await().atMost(PATIENCE).until(() -> Files.exists(pid) && Files.size(pid) > 0);
        Path program = Path.of("/proc", Files.readString(pid).strip(), "exe");
        await().atMost(PATIENCE).until(() -> Files.notExists(program));
    }

    @Test
    void aNulWhichAShellWouldDropIsRefused() {
        assertThatThrownBy(() -> through("env").run(List.of("echo", "1\0002"), Map.of()))
                .hasMessageContaining("NUL");
    }
}
