package io.corewarden.console.pages.view;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.corewarden.bus.text.Durations;
import io.corewarden.bus.text.Text;
import io.corewarden.console.ask.Paging;
import io.corewarden.console.ask.Period;
import io.corewarden.console.ask.RefusedException;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a page is. Its filters, order and place in each list are all here, so that a link shows the same to anyone.
 *
 * @param path already encoded
 * @param parameters decoded; a blank one counts as absent
 */
public record Address(String path, Map<String, String> parameters) {

    /** Ends the name of each parameter that holds a place in a list. */
    private static final String CURSOR = "-from";

    public Address {
        Map<String, String> given = new LinkedHashMap<>();
        parameters.forEach((name, value) -> given.put(name, value.strip()));
        given.values().removeIf(String::isEmpty);
        parameters = Collections.unmodifiableMap(given);
    }

    public static Address of(String path) {
        return new Address(path, Map.of());
    }

    /** Fit for a path's segment and for a parameter alike. */
    public static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    public @Nullable String get(String name) {
        return parameters.get(name);
    }

    public String getOr(String name, String otherwise) {
        return parameters.getOrDefault(name, otherwise);
    }

    public boolean has(String name) {
        return parameters.containsKey(name);
    }

    public boolean flag(String name) {
        return "true".equals(get(name));
    }

    public <T> @Nullable T choice(String name, List<T> choices, Function<T, String> label) {
        String given = get(name);
        if (given == null) {
            return null;
        }
        return choices.stream()
                .filter(choice -> label.apply(choice).equalsIgnoreCase(given))
                .findFirst()
                .orElseThrow(() -> RefusedException.invalid("'%s' is no %s. Choose one of: %s."
                        .formatted(
                                Text.printable(given, 40),
                                name,
                                choices.stream().map(label).collect(joining(", ")))));
    }

    /** What a menu offers: its usual choices, and whatever else the address holds. */
    public List<String> offering(String name, List<String> usual) {
        return Stream.concat(usual.stream(), Stream.ofNullable(get(name)))
                .distinct()
                .toList();
    }

    /** The span that {@code since} names, such as {@code 24h}, or {@code all}. */
    public Period period(Instant now, String otherwise) {
        String span = getOr("since", otherwise);
        try {
            return span.equals("all") ? Period.ALL : Period.startingAt(now.minus(Durations.parse(span)));
        } catch (IllegalArgumentException e) {
            throw RefusedException.invalid("since: " + e.getMessage() + ".");
        }
    }

    public Paging paging(String list, int limit) {
        return new Paging(limit, get(list + CURSOR));
    }

    public boolean isPast(String list) {
        return has(list + CURSOR);
    }

    public Address pageOf(String list, String cursor) {
        return with(list + CURSOR, cursor);
    }

    public Address startOf(String list) {
        return with(list + CURSOR, null);
    }

    public Address with(String name, @Nullable String value) {
        Map<String, String> changed = new LinkedHashMap<>(parameters);
        changed.put(name, value == null ? "" : value);
        return new Address(path, changed);
    }

    /** As {@link #with}, for a change that makes every place in a list meaningless. */
    public Address asking(String name, @Nullable String value) {
        Map<String, String> kept = new LinkedHashMap<>(parameters);
        kept.keySet().removeIf(key -> key.endsWith(CURSOR));
        return new Address(path, kept).with(name, value);
    }

    public boolean filtered() {
        return parameters.keySet().stream()
                .anyMatch(name -> !name.endsWith(CURSOR) && !name.equals("sort") && !name.equals("reverse"));
    }

    public String url() {
        return parameters.isEmpty()
                ? path
                : parameters.entrySet().stream()
                        .map(entry -> encode(entry.getKey()) + "=" + encode(entry.getValue()))
                        .collect(joining("&", path + "?", ""));
    }
}
