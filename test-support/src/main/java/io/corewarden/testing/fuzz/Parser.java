package io.corewarden.testing.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * One parser to fuzz. Whatever it is given, it must answer or refuse: any other exception, a failed assertion, a hang
 * or a full heap is a finding.
 *
 * @param refusals the exceptions that its callers expect. Their subclasses do not count, since a stray
 *     NumberFormatException is an IllegalArgumentException too
 * @param examples valid inputs, for the fuzzer to start from
 */
public record Parser(String name, Reading<byte[]> reading, List<Class<?>> refusals, List<byte[]> examples) {

    /** Reads an input, and may assert what must hold of the result. */
    @FunctionalInterface
    public interface Reading<T> {
        void read(T input) throws Exception;
    }

    public static Parser ofBytes(String name, Reading<byte[]> reading) {
        return new Parser(name, reading, List.of(), List.of());
    }

    public static Parser ofText(String name, Reading<String> reading) {
        return ofBytes(name, bytes -> reading.read(new String(bytes, UTF_8)));
    }

    /** For a parser that takes only a file. */
    public static Parser ofFile(String name, Reading<Path> reading) {
        return ofBytes(name, bytes -> reading.read(Files.write(scratch().resolve("input"), bytes)));
    }

    /** A directory of the fuzzer's own, which is deleted after the run. */
    public static Path scratch() {
        return Path.of(System.getProperty(Target.SCRATCH));
    }

    public Parser refusingWith(Class<?>... exceptions) {
        return new Parser(name, reading, List.of(exceptions), examples);
    }

    public Parser from(byte[]... more) {
        return new Parser(
                name,
                reading,
                refusals,
                Stream.concat(examples.stream(), Stream.of(more)).toList());
    }

    public Parser from(String... texts) {
        return from(Stream.of(texts).map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new));
    }

    /** The paths are from the top of the checkout. */
    public Parser fromFiles(String... paths) {
        return from(Stream.of(paths).map(Parser::contentOf).toArray(byte[][]::new));
    }

    private static byte[] contentOf(String path) {
        try {
            return Files.readAllBytes(Path.of(System.getProperty("corewarden.root"), path));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void read(byte[] input) throws Exception {
        try {
            reading.read(input);
        } catch (Exception e) {
            if (!refusals.contains(e.getClass())) {
                throw e;
            }
            if (e.getMessage() == null || e.getMessage().isBlank()) {
                throw new AssertionError("a refusal gives no cause", e);
            }
        }
    }
}
