package io.corewarden.console.api;

import com.fasterxml.jackson.databind.JsonNode;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.json.Json;
import io.corewarden.bus.text.Durations;
import io.corewarden.bus.text.Text;
import io.corewarden.console.access.Refusal;
import io.corewarden.console.ask.Paging;
import io.corewarden.console.ask.Period;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The parameters of a query, or the fields of a body. One that is not known is refused: a misspelt filter would
 * otherwise match everything, and a misspelt policy exempt from all.
 */
final class Fields {

    private static final int MAX_LENGTH = 2_000;
    private static final int MAX_QUOTED = 60;

    private final Map<String, String> values;
    private final Instant now;

    private Fields(Map<String, String> values, List<String> known, Instant now) {
        values.forEach((name, value) -> {
            if (!known.contains(name)) {
                throw Api.invalid(quoted(name) + " is not known here. "
                        + (known.isEmpty() ? "Leave it out." : "Use only: " + String.join(", ", known) + "."));
            }
            if (value.length() > MAX_LENGTH) {
                throw Api.invalid(name + " has over " + MAX_LENGTH + " characters. Shorten it.");
            }
        });
        this.values = values;
        this.now = now;
    }

    static Fields ofQuery(Map<String, List<String>> query, Instant now, String... known) {
        Map<String, String> values = new HashMap<>();
        query.forEach((name, given) -> {
            if (given.size() > 1) {
                throw Api.invalid(quoted(name) + " is given twice. Give it once.");
            }
            values.put(name, given.isEmpty() ? "" : given.get(0));
        });
        return new Fields(values, List.of(known), now);
    }

    /** No body is as good as an empty object. */
    static Fields ofBody(byte @Nullable [] body, Instant now, String... known) {
        Map<String, String> values = new HashMap<>();
        if (body != null && body.length > 0) {
            object(body).properties().forEach(field -> {
                if (field.getValue().isTextual()) {
                    values.put(field.getKey(), field.getValue().textValue());
                } else if (!field.getValue().isNull()) {
                    throw Api.invalid(quoted(field.getKey()) + " is not a string. Put it in double quotes.");
                }
            });
        }
        return new Fields(values, List.of(known), now);
    }

    /** Null if it is absent or, as a form sends a field left alone, blank. */
    @Nullable
    String text(String name) {
        String value = values.getOrDefault(name, "").strip();
        return value.isEmpty() ? null : value;
    }

    String text(String name, String fallback) {
        return Objects.requireNonNullElse(text(name), fallback);
    }

    String required(String name) {
        String value = text(name);
        if (value == null) {
            throw Api.invalid(name + " is missing. Give it.");
        }
        return value;
    }

    boolean flag(String name) {
        return switch (text(name, "false").toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            default -> throw wrong(name, "Write true or false.");
        };
    }

    <E extends Enum<E>> @Nullable E choice(String name, Class<E> type) {
        return text(name) == null ? null : requiredChoice(name, type);
    }

    <E extends Enum<E>> E choice(String name, E fallback) {
        return text(name) == null ? fallback : requiredChoice(name, fallback.getDeclaringClass());
    }

    <E extends Enum<E>> E requiredChoice(String name, Class<E> type) {
        E[] all = type.getEnumConstants();
        List<String> labels = Stream.of(all)
                .map(value -> value.name().toLowerCase(Locale.ROOT).replace('_', '-'))
                .toList();
        int index = labels.indexOf(required(name).toLowerCase(Locale.ROOT));
        if (index < 0) {
            throw wrong(name, "Choose one of: " + String.join(", ", labels) + ".");
        }
        return all[index];
    }

    Paging paging() {
        String limit = text("limit", String.valueOf(Paging.DEFAULT_LIMIT));
        if (!limit.matches("\\d{1,9}")) {
            throw wrong("limit", "Give a number from 1 to " + Paging.MAX_LIMIT + ".");
        }
        return new Paging(Integer.parseInt(limit), text("cursor"));
    }

    Period period() {
        return new Period(past("since"), past("until"));
    }

    /** When something ends: the time in {@code until}, or the length in {@code for}. */
    Instant end() {
        if ((text("until") == null) == (text("for") == null)) {
            throw Api.invalid("It must end. Give either until, like 2030-01-31T12:00:00Z, or for, like 3d.");
        }
        if (text("for") != null) {
            return now.plus(duration("for", "Write it like 90m, 12h or 3d."));
        }
        return time("until", "Write it like 2030-01-31T12:00:00Z, with its offset.");
    }

    private @Nullable Instant past(String name) {
        String cure = "Write it like 2030-01-31T12:00:00Z, 2030-01-31, or 7d for that long ago.";
        String text = text(name);
        if (text == null) {
            return null;
        }
        if (!text.matches("\\d{4}-\\d\\d-\\d\\d.*")) {
            return now.minus(duration(name, cure));
        }
        try {
            return LocalDate.parse(text).atStartOfDay(ZoneOffset.UTC).toInstant();
        } catch (DateTimeException notJustADate) {
            return time(name, cure);
        }
    }

    private Instant time(String name, String cure) {
        // An offset's plus sign, unless escaped, arrives as a blank.
        String text = required(name).replaceFirst(" (?=\\d\\d:\\d\\d$)", "+");
        try {
            if (!text.matches("\\d{4}-.*")) {
                throw wrong(name, cure);
            }
            return OffsetDateTime.parse(text).toInstant();
        } catch (DateTimeException e) {
            throw wrong(name, cure);
        }
    }

    private Duration duration(String name, String cure) {
        try {
            return Durations.parse(required(name));
        } catch (IllegalArgumentException e) {
            throw wrong(name, cure);
        }
    }

    private Refusal wrong(String name, String cure) {
        return Api.invalid(name + " cannot be " + quoted(text(name, "")) + ". " + cure);
    }

    private static JsonNode object(byte[] body) {
        String cure = "The body is not a JSON object. Send one, like {\"reason\": \"maintenance\"}.";
        try {
            JsonNode tree = Json.read(body, JsonNode.class);
            if (!tree.isObject()) {
                throw Api.invalid(cure);
            }
            return tree;
        } catch (UnreadableRecordException e) {
            throw Api.invalid(cure);
        }
    }

    private static String quoted(String text) {
        return "'" + Text.printable(text, MAX_QUOTED) + "'";
    }
}
