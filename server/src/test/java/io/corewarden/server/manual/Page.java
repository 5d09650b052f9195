package io.corewarden.server.manual;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A page of the manual, without its blocks of code. */
record Page(Path file, String text) {

    static final Path ROOT = Path.of(System.getProperty("corewarden.root")).normalize();

    static Page read(Path file) {
        try {
            return new Page(file, Files.readString(file).replaceAll("(?ms)^ *```.*?^ *```", ""));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<Page> all() throws IOException {
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(Stream.of(ROOT.resolve("README.md")), docs.sorted())
                    .filter(file -> file.toString().endsWith(".md"))
                    .map(Page::read)
                    .toList();
        }
    }

    /** The first group of each match. */
    static List<String> found(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    /** Those that stay within the project. */
    List<String> links() {
        return found("]\\((?!https?:)([^)\\s]+)\\)", text);
    }

    List<String> anchors() {
        return found("(?m)^#+ (.+)$", text).stream()
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    /** Each is its rows, the heading's first, and each row is its cells. */
    List<List<List<String>>> tables() {
        return found("(?m)((?:^\\|.*\\n)+)", text).stream()
                .map(table -> table.lines()
                        .filter(row -> !row.startsWith("|--"))
                        .map(row -> Arrays.stream(row.substring(1).split("(?<!\\\\)\\|", -1))
                                .map(String::strip)
                                .toList())
                        .toList())
                .toList();
    }

    @Override
    public String toString() {
        return ROOT.relativize(file).toString();
    }
}
