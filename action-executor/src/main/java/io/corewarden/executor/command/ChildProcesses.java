package io.corewarden.executor.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.corewarden.bus.text.Durations;
import io.corewarden.executor.scheduler.SchedulerException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;

/** Runs each program with no shell, and kills it with its children at the deadline. */
public record ChildProcesses(Duration deadline, int maxOutputBytes) implements Commands {

    /** A listing takes many times its size once read, and one too large must fail the poll, not the JVM. */
    public static final int MAX_OUTPUT_BYTES =
            (int) Math.min(128 << 20, Runtime.getRuntime().maxMemory() / 24);

    private static final int MAX_ERROR_BYTES = 16 << 10;
    private static final int TAIL_BYTES = 1 << 10;
    private static final String PIPE = "executor-pipe";

    /** A poll may run a thousand short commands, and a new thread costs about as much as starting one of them. */
    private static final Executor PIPE_THREADS = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, PIPE);
        thread.setDaemon(true);
        return thread;
    });

    /** Ends the reading at once, where a reader's complaint would wait for the program to end. */
    private static final class TooMuchOutput extends IOException {
        private static final long serialVersionUID = 1;
    }

    public ChildProcesses(Duration deadline) {
        this(deadline, MAX_OUTPUT_BYTES);
    }

    @Override
    public Result run(List<String> argv, Map<String, String> environment) throws SchedulerException {
        return Result.of(stream(argv, environment, this::readText));
    }

    String readText(InputStream out) throws IOException {
        // One byte more than the limit, to tell a full buffer from an overflowing one.
        byte[] bytes = out.readNBytes(maxOutputBytes + 1);
        if (bytes.length > maxOutputBytes) {
            throw new TooMuchOutput();
        }
        return new String(bytes, UTF_8);
    }

    @Override
    public <T> Streamed<T> stream(List<String> argv, Map<String, String> environment, Reader<T> reader)
            throws SchedulerException {
        return stream(String.valueOf(Path.of(argv.get(0)).getFileName()), argv, environment, "", reader);
    }

    <T> Streamed<T> stream(
            String name, List<String> argv, Map<String, String> environment, String input, Reader<T> reader)
            throws SchedulerException {
        long end = System.nanoTime() + deadline.toNanos();
        Process process = start(name, argv, environment);
        try {
            if (input.isEmpty()) {
                process.getOutputStream().close();
            } else {
                feed(name, process, input);
            }
            Future<Streamed<T>> output = inBackground(name, () -> read(process.getInputStream(), reader));
            Future<byte[]> errBytes = inBackground(name, () -> endsOf(process.getErrorStream()));
            Streamed<T> out = output.get(end - System.nanoTime(), NANOSECONDS);
            byte[] err = errBytes.get(end - System.nanoTime(), NANOSECONDS);
            if (!process.waitFor(end - System.nanoTime(), NANOSECONDS)) {
                throw new TimeoutException();
            }
            return new Streamed<>(process.exitValue(), new String(err, UTF_8), out.made(), out.complaint());
        } catch (TimeoutException e) {
            throw new SchedulerException(
                    name + " gave no answer in " + Durations.format(deadline) + " and was killed", e);
        } catch (IOException | ExecutionException e) {
            if (e.getCause() instanceof TooMuchOutput) {
                throw new SchedulerException(
                        name + " wrote more than the limit of " + maxOutputBytes
                                + " bytes. The limit grows with the heap: raise -Xmx in COREWARDEN_JAVA_OPTS",
                        e);
            }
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

    /** Reads to the end whatever the reader does, so that the program ends with its own exit code. */
    private static <T> Streamed<T> read(InputStream stream, Reader<T> reader) throws IOException {
        try (stream) {
            Streamed<T> read;
            try {
                read = new Streamed<>(0, "", reader.read(stream), null);
            } catch (SchedulerException e) {
                read = new Streamed<>(0, "", null, e);
            }
            stream.transferTo(OutputStream.nullOutputStream());
            return read;
        }
    }

    /** Not on the caller's thread, which a program that does not read would hold past the deadline. */
    private static void feed(String name, Process process, String input) {
        startDaemon(name, () -> {
            try (OutputStream in = process.getOutputStream()) {
                in.write(input.getBytes(UTF_8));
            } catch (IOException e) {
                // It ended without reading, and its exit code tells why.
            }
        });
    }

    /** Keeps the beginning and the end. It reads what lies between too, or the program would block. */
    private static byte[] endsOf(InputStream stream) throws IOException {
        try (stream) {
            ByteArrayOutputStream kept = new ByteArrayOutputStream();
            kept.writeBytes(stream.readNBytes(MAX_ERROR_BYTES - 2 * TAIL_BYTES));
            byte[] earlier = {};
            byte[] last = stream.readNBytes(TAIL_BYTES);
            while (last.length == TAIL_BYTES) {
                earlier = last;
                last = stream.readNBytes(TAIL_BYTES);
            }
            kept.writeBytes(earlier);
            kept.writeBytes(last);
            return kept.toByteArray();
        }
    }

    private static <T> Future<T> inBackground(String name, Callable<T> read) {
        FutureTask<T> task = new FutureTask<>(read);
        startDaemon(name, task);
        return task;
    }

    private static void startDaemon(String name, Runnable work) {
        PIPE_THREADS.execute(() -> {
            Thread.currentThread().setName(PIPE + "-" + name);
            work.run();
        });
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
