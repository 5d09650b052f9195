package io.corewarden.engine.rules;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A sentence with <code>${expressions}</code> in it.
 *
 * @param texts what stands before, between and after the expressions
 */
record Template<S>(List<String> texts, List<Expression<S>> expressions) {

    static final int MAX_EXPRESSIONS = 20;

    private static final String OPENING = "${";
    private static final String UNKNOWN = "unknown";

    static <S> Template<S> parse(String text, Vocabulary<S> words) {
        List<String> texts = new ArrayList<>();
        List<Expression<S>> expressions = new ArrayList<>();
        int from = 0;
        for (int open = text.indexOf(OPENING); open >= 0; open = text.indexOf(OPENING, from)) {
            if (expressions.size() == MAX_EXPRESSIONS) {
                throw new Mistake(open, "a message shows at most " + MAX_EXPRESSIONS + " values. Leave some out.");
            }
            texts.add(plain(text, from, open, words));
            int start = open + OPENING.length();
            int close = closing(text, open);
            try {
                expressions.add(Expression.printable(text.substring(start, close), words));
            } catch (Mistake mistake) {
                throw new Mistake(start + mistake.offset(), mistake.problem());
            }
            from = close + 1;
        }
        texts.add(plain(text, from, text.length(), words));
        return new Template<>(List.copyOf(texts), List.copyOf(expressions));
    }

    /** Other tools' placeholders would reach the owner as they stand. A notice is one line. */
    private static String plain(String text, int from, int to, Vocabulary<?> words) {
        String part = text.substring(from, to);
        for (Fact<?> fact : words.facts()) {
            for (String opening : List.of("{", "{ ", "$", "$(")) {
                int at = part.indexOf(opening + fact.name());
                if (at >= 0) {
                    throw new Mistake(from + at, "this would not be filled in. Write ${" + fact.name() + "}.");
                }
            }
        }
        return part.replaceAll("\\s+", " ");
    }

    private static int closing(String text, int open) {
        int depth = 0;
        char quote = 0;
        for (int at = open + 1; at < text.length(); at++) {
            char character = text.charAt(at);
            if (quote != 0) {
                quote = character == quote ? 0 : quote;
                at += character == '\\' ? 1 : 0;
            } else if (character == '\'' || character == '"') {
                quote = character;
            } else if (character == '{') {
                depth++;
            } else if (character == '}' && --depth == 0) {
                return at;
            }
        }
        throw new Mistake(open, "this '${' is never closed. Add its '}', and check the quotes inside.");
    }

    /** A value that cannot be had is shown as unknown, since the finding stands without it. */
    String filledIn(S subject, boolean measured, ZonedDateTime now) {
        StringBuilder sentence = new StringBuilder(texts.get(0));
        for (int index = 0; index < expressions.size(); index++) {
            Expression<S> expression = expressions.get(index);
            try {
                sentence.append(
                        measured || !expression.measures() ? shown(expression.valueFor(subject, now)) : UNKNOWN);
            } catch (Expression.Failure e) {
                sentence.append(UNKNOWN);
            }
            sentence.append(texts.get(index + 1));
        }
        return sentence.toString().strip();
    }

    private static String shown(@Nullable Object value) {
        if (value instanceof Double number) {
            return Double.isFinite(number)
                    ? BigDecimal.valueOf(number)
                            .setScale(2, RoundingMode.HALF_UP)
                            .stripTrailingZeros()
                            .toPlainString()
                    : UNKNOWN;
        }
        if (value instanceof List<?> list) {
            return list.isEmpty() ? "none" : list.stream().map(Template::shown).collect(Collectors.joining(", "));
        }
        return value == null ? UNKNOWN : value.toString();
    }
}
