package io.corewarden.executor.command;

import io.corewarden.executor.scheduler.SchedulerException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs programs. Each word reaches the program as one argument, whatever it holds. */
@FunctionalInterface
public interface Commands {

    /** How a program ended. Bytes that are not UTF-8 are replaced. */
    record Result(int exitCode, String out, String err) {
        static Result of(Streamed<String> streamed) throws SchedulerException {
            return new Result(streamed.exitCode(), streamed.value(), streamed.err());
        }
    }

    /**
     * Runs a program with exactly this environment.
     *
     * @throws SchedulerException if it could not start, or was killed for taking too long or writing too much
     */
    Result run(List<String> argv, Map<String, String> environment) throws SchedulerException;

    /** As {@link #run}, with one more word between the two lists: the path of a temporary file that holds the text. */
    default Result runWithFile(List<String> before, String text, List<String> after, Map<String, String> environment)
            throws SchedulerException {
        try {
            Path file = Files.createTempFile("corewarden-", ".txt");
            try {
                Files.writeString(file, text);
                List<String> argv = new ArrayList<>(before);
                argv.add(file.toString());
                argv.addAll(after);
                return run(argv, environment);
            } finally {
                Files.deleteIfExists(file);
            }
        } catch (IOException e) {
            throw new SchedulerException("Cannot write a temporary file for " + before.get(0) + ": " + e, e);
        }
    }

    /** Makes something of a program's output as it comes. */
    @FunctionalInterface
    interface Reader<T> {
        T read(InputStream out) throws IOException, SchedulerException;
    }

    /** How a program ended, and what became of its output. A program that failed often prints nonsense. */
    record Streamed<T>(
            int exitCode,
            String err,
            @Nullable T made,
            @Nullable SchedulerException complaint) {
        /** What the reader made, or its complaint. */
        public T value() throws SchedulerException {
            if (made == null) {
                throw Objects.requireNonNull(complaint);
            }
            return made;
        }
    }

    /**
     * As {@link #run}, for output of any size: the reader gets the bytes, and must set its own limits. This default,
     * for stand-ins, gives it one byte for each character.
     */
    default <T> Streamed<T> stream(List<String> argv, Map<String, String> environment, Reader<T> reader)
            throws SchedulerException {
        Result result = run(argv, environment);
        try {
            T made = reader.read(new ByteArrayInputStream(result.out().getBytes(StandardCharsets.ISO_8859_1)));
            return new Streamed<>(result.exitCode(), result.err(), made, null);
        } catch (SchedulerException e) {
            return new Streamed<>(result.exitCode(), result.err(), null, e);
        } catch (IOException e) {
            throw new SchedulerException("Cannot read from " + argv.get(0) + ": " + e.getMessage(), e);
        }
    }
}
