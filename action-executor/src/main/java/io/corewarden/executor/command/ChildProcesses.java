package io.corewarden.executor.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.corewarden.bus.text.Durations;
import io.corewarden.executor.scheduler.SchedulerException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;

/** Runs each program with no shell and no input, and kills it with its children at the deadline. */
public record ChildProcesses(Duration deadline, int maxOutputBytes) implements Commands {

    /** A listing takes many times its size once read, and one too large must fail the poll, not the JVM. */
    public static final int MAX_OUTPUT_BYTES =
            (int) Math.min(128 << 20, Runtime.getRuntime().maxMemory() / 24);

    private static final int MAX_ERROR_BYTES = 16 << 10;

    public ChildProcesses(Duration deadline) {
        this(deadline, MAX_OUTPUT_BYTES);
    }

    @Override
    public Result run(List<String> argv, Map<String, String> environment) throws SchedulerException {
        String name = String.valueOf(Path.of(argv.get(0)).getFileName());
        long end = System.nanoTime() + deadline.toNanos();
        Process process = start(name, argv, environment);
        try {
            process.getOutputStream().close();
            Future<byte[]> outBytes = inBackground(name, () -> firstBytes(process.getInputStream()));
            Future<byte[]> errBytes = inBackground(name, () -> headOf(process.getErrorStream()));
            byte[] out = outBytes.get(end - System.nanoTime(), NANOSECONDS);
            if (out.length > maxOutputBytes) {
                throw new SchedulerException(name + " wrote more than the limit of " + maxOutputBytes
                        + " bytes. The limit grows with the heap: raise -Xmx in COREWARDEN_JAVA_OPTS");
            }
            byte[] err = errBytes.get(end - System.nanoTime(), NANOSECONDS);
            if (!process.waitFor(end - System.nanoTime(), NANOSECONDS)) {
                throw new TimeoutException();
            }
            return new Result(process.exitValue(), new String(out, UTF_8), new String(err, UTF_8));
        } catch (TimeoutException e) {
            throw new SchedulerException(
                    name + " gave no answer in " + Durations.format(deadline) + " and was killed", e);
        } catch (IOException | ExecutionException e) {
            throw new SchedulerException("Cannot read from " + name + ": " + e.getMessage(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SchedulerException(name + " was killed, since the executor is stopping", e);
        } finally {
            kill(process);
        }
    }

    private static Process start(String name, List<String> argv, Map<String, String> environment)
            throws SchedulerException {
        if (Thread.currentThread().isInterrupted()) {
            throw new SchedulerException(name + " was not run, since the executor is stopping");
        }
        ProcessBuilder builder = new ProcessBuilder(argv);
        builder.environment().clear();
        builder.environment().putAll(environment);
        try {
            return builder.start();
        } catch (IOException e) {
            throw new SchedulerException(
                    e.getMessage() + ". Put the scheduler's commands on the PATH, or set their directory.", e);
        }
    }

    /** One byte more than the limit, to tell a full buffer from an overflowing one. */
    private byte[] firstBytes(InputStream stream) throws IOException {
        try (stream) {
            return stream.readNBytes(maxOutputBytes + 1);
        }
    }

    /** Reads on past what it keeps, or the program would block. */
    private static byte[] headOf(InputStream stream) throws IOException {
        try (stream) {
            byte[] head = stream.readNBytes(MAX_ERROR_BYTES);
            stream.transferTo(OutputStream.nullOutputStream());
            return head;
        }
    }

    private static Future<byte[]> inBackground(String name, Callable<byte[]> read) {
        FutureTask<byte[]> task = new FutureTask<>(read);
        Thread thread = new Thread(task, "executor-read-" + name);
        thread.setDaemon(true);
        thread.start();
        return task;
    }

    /** Sites often wrap the scheduler's commands in scripts, so the children must go too. */
    private static void kill(Process process) {
        if (process.isAlive()) {
            List<ProcessHandle> children = process.descendants().toList();
            process.toHandle().destroyForcibly();
            children.forEach(ProcessHandle::destroyForcibly);
        }
    }
}
