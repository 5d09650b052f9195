package io.corewarden.executor.notice;

import io.corewarden.executor.notice.Note.Kind;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The templates that a site has edited. The built-in ones stand in for the rest. */
public record Templates(Map<Kind, Template> edited) {

    public static final Templates BUILT_IN = new Templates(Map.of());

    private static final int MAX_BYTES = 8 << 10;

    public Templates {
        edited = Map.copyOf(edited);
    }

    /**
     * Reads {@code warning.txt} and its like. Any other {@code .txt} is taken for a misspelling.
     *
     * @throws IllegalArgumentException with the file, the line, the cause and the cure
     */
    public static Templates read(Path directory) {
        Map<Kind, Template> edited = new EnumMap<>(Kind.class);
        try (Stream<Path> files = Files.list(directory)) {
            files.filter(file -> String.valueOf(file.getFileName()).matches("[^.].*\\.txt"))
                    .sorted()
                    .forEach(file -> {
                        Kind kind = kindOf(file);
                        edited.put(kind, Template.parse(file.toString(), textOf(file), required(kind)));
                    });
        } catch (IOException e) {
            throw new IllegalArgumentException(
                    directory + " is not a directory that can be read. Check the path and its permissions.", e);
        }
        return new Templates(edited);
    }

    Template of(Kind kind) {
        Template template = edited.get(kind);
        return template == null ? Template.parse(fileName(kind), builtIn(kind), required(kind)) : template;
    }

    /** A job is stopped on the strength of a warning, so none may leave out why, or what follows. */
    private static List<String> required(Kind kind) {
        return kind == Kind.WARNING ? List.of("reason", "next") : List.of("reason");
    }

    private static Kind kindOf(Path file) {
        return Arrays.stream(Kind.values())
                .filter(kind -> file.endsWith(fileName(kind)))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(file + ": no template has this name. Use one of "
                        + Arrays.stream(Kind.values()).map(Templates::fileName).collect(Collectors.joining(", "))
                        + "."));
    }

    private static String textOf(Path file) {
        try {
            if (!Files.isRegularFile(file) || Files.size(file) > MAX_BYTES) {
                throw new IllegalArgumentException(file + ": not a text file of at most 8 KiB. Shorten or remove it.");
            }
            return Files.readString(file);
        } catch (CharacterCodingException e) {
            throw new IllegalArgumentException(file + ": not UTF-8 text. Save it as UTF-8.", e);
        } catch (IOException e) {
            throw new IllegalArgumentException(file + ": cannot be read. Check its permissions.", e);
        }
    }

    private static String fileName(Kind kind) {
        return kind.label() + ".txt";
    }

    private static String builtIn(Kind kind) {
        return switch (kind) {
            case WARNING -> """
                Subject: [{{cluster}}] Warning about {{about}}

                {{reason}}

                What was measured:
                {{measured}}

                The busiest programs:
                {{programs}}

                What happens next:
                {{next}}

                What to change:
                {{advice}}
                """;
            case LOAN -> """
                Subject: [{{cluster}}] Job {{job}} makes way for a colleague's job

                {{reason}}

                {{next}}

                {{advice}}
                """;
            case ALL_CLEAR -> """
                Subject: [{{cluster}}] All clear for {{about}}

                The warning about {{about}} no longer stands. {{reason}}
                """;
            case ACTION -> """
                Subject: [{{cluster}}] Stopped {{about}}

                {{result}}

                Why:
                {{reason}}

                What was measured:
                {{measured}}

                What to change:
                {{advice}}
                """;
            case ALERT -> """
                Subject: [{{cluster}}] Corewarden needs its admin

                {{reason}}

                {{advice}}
                """;
        };
    }
}
