package io.corewarden.console.pages.view;

import static java.util.stream.Collectors.joining;

import io.quarkus.qute.TemplateExtension;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One piece of a decision's evidence. Any policy may add any, so units are read from the ends of the names.
 *
 * @param wide whether it is a list or a map, which gets a row to itself
 */
public record Evidence(String label, List<String> lines, boolean wide) {

    @TemplateExtension(namespace = "evidence")
    public static List<Evidence> of(Map<String, Object> evidence) {
        return evidence.entrySet().stream()
                .map(entry -> piece(entry.getKey(), entry.getValue()))
                .toList();
    }

    private static Evidence piece(String name, @Nullable Object value) {
        String label = Say.capital(words(name));
        if (value instanceof List<?> items && items.stream().anyMatch(Map.class::isInstance)) {
            return new Evidence(
                    label, items.stream().map(item -> spell(name, item)).toList(), true);
        }
        return new Evidence(label, List.of(spell(name, value)), value instanceof Map);
    }

    private static String words(String name) {
        return name.replaceFirst("(?<=.)(?<!cpu)(Seconds|Bytes)$", "")
                .replaceAll("(?<=[a-z])(?=[A-Z])", " ")
                .toLowerCase(Locale.ROOT)
                .replaceAll("\\bcpu(?=s?\\b)", "CPU");
    }

    private static String spell(String name, @Nullable Object value) {
        if (value instanceof Number number) {
            return figure(name, number);
        }
        if (value instanceof Boolean flag) {
            return flag ? "yes" : "no";
        }
        if (value instanceof List<?> items) {
            return items.isEmpty()
                    ? "none"
                    : items.stream().map(item -> spell(name, item)).collect(joining(", "));
        }
        if (value instanceof Map<?, ?> parts) {
            // What it is comes before how much of it there is.
            return parts.entrySet().stream()
                    .sorted(Comparator.comparing(part -> !(part.getValue() instanceof String)))
                    .map(part -> words(part.getKey().toString()) + " "
                            + spell(part.getKey().toString(), part.getValue()))
                    .collect(joining(" · "));
        }
        return value == null ? "unknown" : value.toString();
    }

    private static String figure(String name, Number number) {
        if (name.endsWith("Bytes")) {
            return Say.bytes(number);
        }
        if (name.endsWith("Seconds") && !name.endsWith("cpuSeconds")) {
            return Say.duration(Duration.ofSeconds(number.longValue()));
        }
        // It is evidence, so it is not rounded; and it may be an id, so its digits are not grouped.
        return number.toString().replaceFirst("\\.0$", "");
    }
}
