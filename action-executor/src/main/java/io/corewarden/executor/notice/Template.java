package io.corewarden.executor.notice;

import io.corewarden.bus.text.Text;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A subject and a body with {@code {{name}}} in them. It is filled in one pass, so a value is never read as one. */
public record Template(String subject, String body) {

    static final List<String> NAMES = List.of(
            "cluster",
            "about",
            "job",
            "user",
            "node",
            "policy",
            "code",
            "reason",
            "measured",
            "programs",
            "granted",
            "used",
            "demand",
            "limit",
            "next",
            "advice",
            "result");

    private static final String SUBJECT = "Subject:";
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{ *([^{} ]*) *}}");

    /**
     * Reads {@code text}, calling it {@code file} in errors.
     *
     * @param required the names without which the body would not tell its reader enough
     * @throws IllegalArgumentException with the file, the line, the cause and the cure
     */
    static Template parse(String file, String text, List<String> required) {
        List<String> lines = text.replaceFirst("^\uFEFF", "").lines().toList();
        if (lines.isEmpty() || !lines.get(0).matches(SUBJECT + "\\s*\\S.*")) {
            throw mistake(file, 1, "a template begins with its subject. Write 'Subject: ' and the text.");
        }
        if (lines.size() < 3 || !lines.get(1).isBlank()) {
            throw mistake(file, 2, "the subject is one line. Follow it with an empty line, and then the body.");
        }
        for (int i = 0; i < lines.size(); i++) {
            check(file, i + 1, lines.get(i));
        }
        String body = String.join("\n", lines.subList(2, lines.size()));
        for (String name : required) {
            if (!namesIn(body).contains(name)) {
                throw mistake(file, 3, "the body lacks {{" + name + "}}, which its reader must be told. Add it.");
            }
        }
        return new Template(lines.get(0).substring(SUBJECT.length()).strip(), body);
    }

    String fillSubject(UnaryOperator<String> values) {
        return fill(subject, values).replace('\n', ' ');
    }

    /** A paragraph is left out if it has placeholders and all are empty, so no heading stands over nothing. */
    String fillBody(UnaryOperator<String> values) {
        return Arrays.stream(body.split("\n\\s*\n"))
                .filter(paragraph -> namesIn(paragraph).isEmpty()
                        || !namesIn(paragraph).stream().map(values).allMatch(String::isEmpty))
                .map(paragraph -> fill(paragraph, values).stripTrailing())
                .collect(Collectors.joining("\n\n"));
    }

    private static String fill(String text, UnaryOperator<String> values) {
        return PLACEHOLDER.matcher(text).replaceAll(found -> Matcher.quoteReplacement(values.apply(found.group(1))));
    }

    private static List<String> namesIn(String text) {
        return PLACEHOLDER.matcher(text).results().map(found -> found.group(1)).toList();
    }

    private static void check(String file, int number, String line) {
        for (String name : namesIn(line)) {
            if (!NAMES.contains(name)) {
                throw mistake(
                        file,
                        number,
                        "there is no {{" + Text.printable(name, 40) + "}}. Use one of " + String.join(", ", NAMES)
                                + ".");
            }
        }
        String rest = PLACEHOLDER.matcher(line).replaceAll("");
        if (rest.contains("{{") || rest.contains("}}")) {
            throw mistake(file, number, "these braces enclose no name. Write a placeholder like {{job}}.");
        }
    }

    private static IllegalArgumentException mistake(String file, int line, String problem) {
        return new IllegalArgumentException(file + ":" + line + ": " + problem);
    }
}
