package io.corewarden.server.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** A process that a test started. Its output stays in {@code target/system-logs}, for when the test fails. */
public final class Program implements AutoCloseable {

    public static final Duration PATIENCE = Duration.ofMinutes(3);
    public static final Path LAUNCHER = Path.of(System.getProperty("corewarden.root"), "corewarden");

    private static final Path LOGS = LAUNCHER.resolveSibling("server/target/system-logs");
    private static final AtomicInteger STARTED = new AtomicInteger();

    private final Process process;
    private final Path out;
    private final Path err;

    public Program(String name, ProcessBuilder builder) throws IOException {
        String stem = "%d-%02d-%s".formatted(ProcessHandle.current().pid(), STARTED.incrementAndGet(), name);
        out = Files.createDirectories(LOGS).resolve(stem + ".out");
        err = LOGS.resolve(stem + ".err");
        process =
                builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    }

    /** The packaged product, on the Java that runs the tests. */
    public static List<String> corewarden(String... arguments) {
        List<String> words = new ArrayList<>(List.of(
                "env", "COREWARDEN_NO_BUILD=1", "JAVA_HOME=" + System.getProperty("java.home"), LAUNCHER.toString()));
        words.addAll(List.of(arguments));
        return words;
    }

    public static Program start(String name, String... arguments) throws IOException {
        return new Program(name, new ProcessBuilder(corewarden(arguments)));
    }

    public Process process() {
        return process;
    }

    public String out() {
        return read(out);
    }

    public String err() {
        return read(err);
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Program awaitText(String text) {
        await().atMost(PATIENCE).until(() -> !process.isAlive() || (out() + err()).contains(text));
        assertThat(out() + err()).contains(text);
        return this;
    }

    public int awaitExit() throws InterruptedException {
        assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS))
                .as("ended: %s", err())
                .isTrue();
        return process.exitValue();
    }

    public Program succeeds() throws InterruptedException {
        assertThat(awaitExit()).as(err()).isZero();
        return this;
    }

    public void stop() throws InterruptedException {
        process.destroy();
        awaitExit();
    }

    /** Kills it outright. */
    @Override
    public void close() {
        List<ProcessHandle> descendants = process.descendants().toList();
        // Of a process that is long dead, onExit waits for whichever has its id now.
        if (process.isAlive()) {
            process.destroyForcibly().onExit().join();
        }
        descendants.forEach(ProcessHandle::destroyForcibly);
    }
}
