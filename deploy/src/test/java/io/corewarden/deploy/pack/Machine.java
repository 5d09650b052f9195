package io.corewarden.deploy.pack;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.testing.Lab;
import io.corewarden.testing.Lab.Result;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Somewhere to type commands. */
@FunctionalInterface
interface Machine {

    Machine HERE = ProcessBuilder::new;

    ProcessBuilder command(List<String> words);

    static Machine of(Lab lab, String host) {
        return words -> lab.command(host, "root", words.toArray(String[]::new));
    }

    /** Lines of shell, which stop at the first failure, with {@code arguments} as $1 onwards. */
    default ProcessBuilder shell(String script, Object... arguments) {
        List<String> words = new ArrayList<>(List.of("sh", "-ec", script, "sh"));
        Stream.of(arguments).map(String::valueOf).forEach(words::add);
        return command(words).redirectErrorStream(true);
    }

    default Result run(String script, Object... arguments) {
        try {
            Path output = Files.createTempFile("output-", ".txt");
            Process process =
                    shell(script, arguments).redirectOutput(output.toFile()).start();
            process.getOutputStream().close();
            if (!process.waitFor(20, TimeUnit.MINUTES)) {
                process.descendants().forEach(ProcessHandle::destroyForcibly);
                process.destroyForcibly();
            }
            Result result =
                    new Result(process.waitFor(), Files.readString(output).strip());
            Files.delete(output);
            return result;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    /** The output of lines that must succeed. */
    default String ok(String script, Object... arguments) {
        Result result = run(script, arguments);
        assertThat(result.exitCode()).as("%s%n%s", script, result.output()).isZero();
        return result.output();
    }

    /**
     * Gives the job of alice's that runs this many sha256sum a CPU of its own, as a real node would. A lab's hosts all
     * share this machine's, and the demand of a job that is crowded out proves nothing.
     */
    default void setCpuAsideForJob(int processes) {
        String find = "pgrep -u alice -x sha256sum";
        Built.eventually().untilAsserted(() -> assertThat(run(find).output()).hasLineCount(processes));
        ok("""
                for pid in $($1); do
                    taskset --cpu-list --pid 0 $pid
                    renice -20 $pid
                    [ ! -e /proc/$pid/autogroup ] || echo -20 >/proc/$pid/autogroup
                done
                """, find);
    }
}
