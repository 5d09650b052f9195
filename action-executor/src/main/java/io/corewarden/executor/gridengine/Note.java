package io.corewarden.executor.gridengine;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corewarden.bus.decision.Loan;
import io.corewarden.bus.decision.Subject;
import io.corewarden.executor.gridengine.Window.Change;
import io.corewarden.executor.gridengine.Window.Limit;
import io.corewarden.executor.scheduler.Lender.Deal;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * All that is needed to undo one loan, kept on its host. A host's notes are joined by {@code @}:
 *
 * <pre>loan:k3f9/borrower:9/victims:1:RUN:alice:+4:RUN:alice:/stopped:1:RUN+4:RUN</pre>
 *
 * @param stopped each {@code job:run} that this loan has suspended, written before it does
 * @param window present until the way in has been closed and all limits are back
 */
record Note(Deal deal, Set<String> stopped, Optional<Window> window) {

    /** What is not ours to read is left out, and {@link Notes} keeps it as it is. */
    static List<Note> parseAll(String host, String text) {
        return entries(text).stream()
                .flatMap(entry -> parse(host, entry).stream())
                .toList();
    }

    static List<String> entries(String text) {
        return split(text, "@");
    }

    static String prefix(Deal deal) {
        return "loan:" + deal.loan().id() + "/";
    }

    boolean hasStopped(String job, String run) {
        return stopped.contains(job + ":" + run);
    }

    Note stopping(String job, String run) {
        Set<String> more = new TreeSet<>(stopped);
        more.add(job + ":" + run);
        return new Note(deal, more, window);
    }

    Note resumed(String job) {
        Set<String> fewer = new TreeSet<>(stopped);
        fewer.removeIf(each -> each.startsWith(job + ":"));
        return new Note(deal, fewer, window);
    }

    Note with(Optional<Window> next) {
        return new Note(deal, stopped, next);
    }

    String text() {
        List<String> fields = new ArrayList<>();
        fields.add("borrower:" + escaped(deal.borrower()));
        fields.add("victims:"
                + deal.loan().victims().stream()
                        .map(victim -> String.join(
                                ":",
                                escaped(victim.job()),
                                escaped(victim.run()),
                                escaped(victim.user()),
                                escaped(victim.node())))
                        .collect(Collectors.joining("+")));
        fields.add("stopped:" + String.join("+", stopped));
        window.ifPresent(open -> {
            fields.add("token:" + open.token());
            fields.add("queue:" + escaped(open.queue()));
            fields.add("cpus:" + open.cpus());
            fields.add("requests:" + escaped(open.requests()));
            fields.add("held:" + String.join("+", open.heldTasks()));
            open.changes()
                    .forEach((limit, change) ->
                            fields.add(key(limit) + ":" + escaped(change.original()) + ":" + escaped(change.raised())));
        });
        return prefix(deal) + String.join("/", fields);
    }

    private static Optional<Note> parse(String host, String entry) {
        Map<String, String> fields = new HashMap<>();
        for (String field : split(entry, "/")) {
            String[] parts = field.split(":", 2);
            fields.put(parts[0], parts.length == 2 ? parts[1] : "");
        }
        try {
            List<Subject> victims = split(required(fields, "victims"), "\\+").stream()
                    .map(victim -> parts(victim, 4))
                    .map(parts -> new Subject(parts.get(0), parts.get(1), orNull(parts.get(2)), orNull(parts.get(3))))
                    .toList();
            return Optional.of(new Note(
                    new Deal(new Loan(required(fields, "loan"), host, victims), plain(required(fields, "borrower"))),
                    new TreeSet<>(split(required(fields, "stopped"), "\\+")),
                    fields.containsKey("token") ? Optional.of(window(fields)) : Optional.empty()));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    private static Window window(Map<String, String> fields) {
        Map<Limit, Change> changes = new EnumMap<>(Limit.class);
        for (Limit limit : Limit.values()) {
            if (fields.containsKey(key(limit))) {
                List<String> parts = parts(required(fields, key(limit)), 2);
                changes.put(limit, new Change(parts.get(0), parts.get(1)));
            }
        }
        return new Window(
                required(fields, "token"),
                plain(required(fields, "queue")),
                Integer.parseInt(required(fields, "cpus")),
                plain(required(fields, "requests")),
                split(required(fields, "held"), "\\+"),
                changes);
    }

    private static String key(Limit limit) {
        return limit.name().toLowerCase(Locale.ROOT);
    }

    private static String required(Map<String, String> fields, String key) {
        return Optional.ofNullable(fields.get(key)).orElseThrow(() -> new IllegalArgumentException("no " + key));
    }

    private static List<String> parts(String text, int count) {
        List<String> parts = Arrays.stream(text.split(":", -1)).map(Note::plain).toList();
        if (parts.size() != count) {
            throw new IllegalArgumentException("not " + count + " parts");
        }
        return parts;
    }

    private static List<String> split(String text, String separator) {
        return text.isEmpty() ? List.of() : List.of(text.split(separator, -1));
    }

    private static @Nullable String orNull(String text) {
        return text.isEmpty() ? null : text;
    }

    /** As in a URL, but with {@code ~} for {@code %}, and with nothing that qconf takes for a separator or a pattern. */
    private static String escaped(@Nullable String text) {
        return URLEncoder.encode(Objects.requireNonNullElse(text, ""), UTF_8)
                .replace("+", "%20")
                .replace("*", "%2A")
                .replace('%', '~');
    }

    private static String plain(String text) {
        return URLDecoder.decode(text.replace('~', '%'), UTF_8);
    }
}
