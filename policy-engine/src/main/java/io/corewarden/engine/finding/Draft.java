package io.corewarden.engine.finding;

import io.corewarden.api.Finding;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.text.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A finding being built. It keeps a policy's text printable, and its evidence small and fit for JSON. */
final class Draft implements Finding {

    private static final Pattern CODE = Pattern.compile("[a-z][a-z0-9-]{0,63}");
    private static final int MAX_TEXT = 1000;
    private static final int MAX_VALUES = 200;

    private final Subject subject;
    private final @Nullable Span window;
    private final String code;
    private final Consumer<Report> destination;
    private final Consumer<Subject> onUnknown;
    private final Map<String, Object> evidence = new LinkedHashMap<>();
    private int values;
    private @Nullable String reason;
    private @Nullable String advice;
    private boolean harming;

    Draft(Subject subject, @Nullable Span window, String code, Consumer<Report> destination) {
        this(subject, window, code, destination, unknown -> {});
    }

    Draft(
            Subject subject,
            @Nullable Span window,
            String code,
            Consumer<Report> destination,
            Consumer<Subject> onUnknown) {
        requireCode(code);
        this.subject = subject;
        this.window = window;
        this.code = code;
        this.destination = destination;
        this.onUnknown = onUnknown;
    }

    static void requireCode(String code) {
        if (!CODE.matcher(code).matches()) {
            throw new IllegalArgumentException("a finding's code is lower case with hyphens, unlike '" + code + "'");
        }
    }

    @Override
    public Finding because(String format, Object... arguments) {
        reason = sentence(format, arguments);
        return this;
    }

    @Override
    public Finding advice(String format, Object... arguments) {
        advice = sentence(format, arguments);
        return this;
    }

    @Override
    public Finding evidence(String name, Object value) {
        evidence.put(Text.printable(name, MAX_TEXT), plain(value));
        return this;
    }

    @Override
    public Finding harming() {
        harming = true;
        return this;
    }

    @Override
    public void report() {
        finish(false);
    }

    @Override
    public void decline() {
        finish(true);
    }

    @Override
    public void unknown() {
        onUnknown.accept(subject);
    }

    private void finish(boolean declined) {
        if (reason == null) {
            throw new IllegalStateException("the finding '" + code + "' gives no reason; call because()");
        }
        destination.accept(new Report(subject, window, code, reason, advice, evidence, harming, declined));
    }

    @SuppressWarnings("AnnotateFormatMethod") // The API needs the JDK alone, so it cannot carry the annotation.
    static String sentence(String format, Object[] arguments) {
        return Text.printable(String.format(Locale.ROOT, format, arguments), MAX_TEXT);
    }

    private Object plain(@Nullable Object value) {
        if (++values > MAX_VALUES) {
            throw new IllegalArgumentException("a finding's evidence holds at most " + MAX_VALUES + " values");
        }
        if (value instanceof String text) {
            return Text.printable(text, MAX_TEXT);
        }
        if (value instanceof Boolean || value instanceof Integer || value instanceof Long) {
            return value;
        }
        if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            return Math.rint(number.doubleValue() * 1000) / 1000;
        }
        if (value instanceof List<?> list) {
            return list.stream().map(this::plain).toList();
        }
        if (value instanceof Map<?, ?> map) {
            Map<String, Object> copy = new TreeMap<>();
            map.forEach((key, entry) -> copy.put(Text.printable(String.valueOf(key), MAX_TEXT), plain(entry)));
            return copy;
        }
        throw new IllegalArgumentException("evidence is finite numbers, text, flags, lists and maps, unlike " + value);
    }
}
