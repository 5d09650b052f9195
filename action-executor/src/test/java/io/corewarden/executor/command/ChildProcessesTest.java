package io.corewarden.executor.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.corewarden.executor.command.Commands.Result;
import io.corewarden.executor.scheduler.SchedulerException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class ChildProcessesTest {

    private static final Map<String, String> PATH = Map.of("PATH", "/usr/bin:/bin");

    private final Commands commands = new ChildProcesses(Duration.ofMinutes(1), 100_000);

    @Test
    void eachWordIsOneArgumentWhateverItHolds() throws SchedulerException {
        String hostile = "a b; echo $(id) `id` * 'q\" \n--all";

        assertThat(commands.run(List.of("printf", "<%s>", hostile, ""), Map.of())
                        .out())
                .isEqualTo("<" + hostile + "><>");
    }

    @Test
    void theProgramSeesOnlyTheEnvironmentItIsGiven() throws SchedulerException {
        assertThat(commands.run(List.of("env"), Map.of("ONLY", "this")).out()).isEqualTo("ONLY=this\n");
    }

    @Test
    void theExitCodeAndBothStreamsComeBackAndInputIsEmpty() throws SchedulerException {
        assertThat(sh("cat; printf 'out\\377'; printf err >&2; exit 3")).isEqualTo(new Result(3, "out\uFFFD", "err"));
    }

    @Test
    void streamedOutputHasNoLimitAndAReadersComplaintLeavesTheExitCode() throws SchedulerException {
        List<String> argv = List.of("sh", "-c", "head -c 1000000 /dev/zero; echo late >&2; exit 3");

        assertThat(commands.stream(argv, PATH, out -> out.readAllBytes().length).value())
                .isEqualTo(1_000_000);

        Commands.Streamed<String> refused = commands.stream(argv, PATH, out -> {
            throw new SchedulerException("it is no listing");
        });
        assertThat(refused.exitCode() + " " + refused.err()).isEqualTo("3 late\n");
        assertThatThrownBy(refused::value).hasMessage("it is no listing");
    }

    @Test
    void endlessOutputIsAnErrorButEndlessComplaintsAreOnlyCut() throws SchedulerException {
        assertThatThrownBy(() -> sh("yes")).hasMessageContaining("more than the limit of 100000 bytes");

        Result noisy = sh("yes | head -c 1000000 >&2; echo done");
        assertThat(noisy.out()).isEqualTo("done\n");
        assertThat(noisy.err()).hasSizeBetween(15 << 10, 16 << 10);
    }

    @Test
    void atTheDeadlineTheProgramAndItsChildAreKilled(@TempDir Path directory) throws IOException {
        Path pids = directory.resolve("pids");
        List<String> hanging =
                List.of("sh", "-c", "trap '' TERM; sleep 600 & echo $$ $! > \"$0\"; wait", pids.toString());

        assertThatThrownBy(() -> new ChildProcesses(Duration.ofSeconds(3)).run(hanging, PATH))
                .hasMessage("sh gave no answer in 3s and was killed");

        for (String pid : Files.readString(pids).strip().split(" ", -1)) {
            // A zombie, which a container's first process may never reap, has no command.
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> ProcessHandle.of(Long.parseLong(pid))
                            .flatMap(process -> process.info().command())
                            .isEmpty());
        }
    }

    @Test
    void aMissingProgramIsNamedWithTheCure() {
        assertThatThrownBy(() -> commands.run(List.of("/nowhere/squeue"), PATH))
                .isInstanceOf(SchedulerException.class)
                .hasMessageContainingAll("/nowhere/squeue", "PATH");
    }

    private Result sh(String script) throws SchedulerException {
        return commands.run(List.of("sh", "-c", script), PATH);
    }
}
