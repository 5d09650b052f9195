package io.corewarden.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * A real cluster in private namespaces: {@code head}, and {@code node01} onwards. The accounts alice, bob and carol
 * exist only inside it. It ends, with every process in it, when closed or when this JVM dies.
 */
public abstract class Lab implements AutoCloseable {

    public static final String HEAD = "head";

    static final Duration PATIENCE = Duration.ofMinutes(2);

    /** How a command ended, with both of its streams in one text. */
    public record Result(int exitCode, String output) {}

    private final String script;
    private final Path directory;
    private final Process keeper;

    /** Runs the script {@code name}, and returns once every node takes jobs. */
    Lab(String name, int hosts, int cpus, Map<String, String> environment) throws IOException {
        script = Path.of(System.getProperty("corewarden.root", ".."), "test-support", "labs", name)
                .toAbsolutePath()
                .toString();
        directory = Files.createTempDirectory(Path.of("/tmp"), name + "-");
        // In a session of its own, the keeper outlives a Ctrl-C long enough to clean up.
        ProcessBuilder keep =
                new ProcessBuilder("setsid", "--wait", script, "keep", directory.toString(), "" + hosts, "" + cpus);
        keep.environment().putAll(environment);
        keeper = keep.redirectErrorStream(true).start();
        BufferedReader lines = keeper.inputReader(UTF_8);
        StringBuilder said = new StringBuilder();
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            if (line.startsWith("up:")) {
                return;
            }
            said.append('\n').append(line);
        }
        throw new IOException(name + " did not start:" + said);
    }

    /** The same path inside and outside. */
    public Path directory() {
        return directory;
    }

    /** Where a user's commands start, and so where a job's output appears. */
    public Path home(String user) {
        return directory.resolve("home").resolve(user);
    }

    /** Holds the scheduler's commands in a form that reaches this lab from outside it. */
    public Path binDirectory() {
        return directory.resolve("bin");
    }

    /**
     * A command on one of the lab's hosts, with a clean environment: put {@code env NAME=value} first to add to it.
     * The process that this starts is only an ancestor of the command, so signal its descendants.
     */
    public ProcessBuilder command(String host, String user, String... argv) {
        List<String> words =
                new ArrayList<>(List.of(script, "run", directory.toString(), "--host", host, "--user", user));
        words.addAll(List.of(argv));
        return new ProcessBuilder(words);
    }

    /** Runs a command to its end. */
    public Result run(String host, String user, String... argv) {
        try {
            Path output = Files.createTempFile(directory, "output-", ".txt");
            Process process = command(host, user, argv)
                    .redirectErrorStream(true)
                    .redirectOutput(output.toFile())
                    .start();
            process.getOutputStream().close();
            awaitExit(process, String.join(" ", argv));
            String said = new String(Files.readAllBytes(output), UTF_8);
            Files.delete(output);
            return new Result(process.exitValue(), said);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs a command that must succeed, as root on the head node, and gives its stripped output. */
    public String admin(String... argv) {
        return outputOf("root", argv);
    }

    @Override
    public void close() throws IOException {
        keeper.getOutputStream().close();
        awaitExit(keeper, "taking the lab down");
        if (keeper.exitValue() != 0) {
            throw new IOException("The lab is still there; try " + script + " down " + directory);
        }
    }

    String outputOf(String user, String... argv) {
        Result result = run(HEAD, user, argv);
        if (result.exitCode() != 0) {
            throw new IllegalStateException(String.join(" ", argv) + " failed: " + result);
        }
        return result.output().strip();
    }

    private static void awaitExit(Process process, String what) throws IOException {
        try {
            if (!process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
                throw new IOException(what + " did not end in " + PATIENCE);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException(what + " was interrupted", e);
        }
    }
}
