package io.corewarden.executor.notice;

import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.text.Text;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Puts a batch into words for a person. Like notes about one array are told once, with a list of the tasks. */
public record Letters(String cluster, Templates templates, ZoneId zone) {

    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss z", Locale.ROOT);
    private static final String RULE = "\n\n" + "-".repeat(40) + "\n\n";
    private static final int MAX_NAME_LENGTH = 200;
    private static final long MAX_PROMISE_SECONDS = 1_000_000_000;

    /** The subject is one line. */
    public record Letter(String subject, String body) {}

    /** {@code escape} is given all text that is not the template's or our own. */
    public Letter write(Batch batch, UnaryOperator<String> escape) {
        Map<Object, List<Note>> alike = new LinkedHashMap<>();
        for (Note note : batch.notes()) {
            Object key = note.likeness().<Object>map(likeness -> likeness).orElse(note);
            alike.computeIfAbsent(key, any -> new ArrayList<>()).add(note);
        }
        Note first = batch.notes().get(0);
        int more = batch.notes().size() - 1;
        return new Letter(
                templates.of(first.kind()).fillSubject(name -> escape.apply(value(name, first, batch.time())))
                        + (more == 0 ? "" : " (and " + more + " more)"),
                alike.values().stream()
                        .map(notes -> section(notes, batch, escape))
                        .collect(Collectors.joining(RULE, "", "\n")));
    }

    /** What follows the template cannot be edited, since outcomes claim that it was said. */
    private String section(List<Note> notes, Batch batch, UnaryOperator<String> escape) {
        Note first = notes.get(0);
        StringBuilder text = new StringBuilder(
                templates.of(first.kind()).fillBody(name -> escape.apply(value(name, first, batch.time()))));
        if (notes.size() > 1) {
            String tasks = notes.stream()
                    .skip(1)
                    .map(note -> name(note.subject().job()))
                    .collect(Collectors.joining(", "));
            text.append("\n\nThe same goes for ")
                    .append(Wording.count(notes.size() - 1, "more task", "more tasks"))
                    .append(" of this array, whose figures may differ: ")
                    .append(escape.apply(tasks))
                    .append('.');
        }
        Instant until = batch.coversUntil();
        if (until != null) {
            first.likeness()
                    .ifPresent(likeness -> text.append("\n\nUntil ")
                            .append(time(until))
                            .append(" this notice also stands for every other task of array ")
                            .append(likeness.array())
                            .append(" to which the same applies. They get no message of their own.")
                            .append(
                                    first.next() == null
                                            ? ""
                                            : " Each is given the same time, from when it is found."));
        }
        return text.toString();
    }

    private String value(String name, Note note, Instant now) {
        Subject subject = note.subject();
        return switch (name) {
            case "cluster" -> cluster;
            case "about" -> name(subject.describe());
            case "job" -> name(subject.job());
            case "user" -> name(subject.user());
            case "node" -> name(subject.node());
            case "policy" -> note.policy();
            case "code" -> note.code();
            case "reason" -> Wording.sentence(note.reason());
            case "measured" -> Wording.measured(note);
            case "programs" -> Wording.programs(note);
            case "next" -> next(note, now);
            case "advice" -> Wording.sentence(note.advice());
            case "result" -> Wording.sentence(note.result());
            default -> Wording.figure(note.figures().get(name));
        };
    }

    /** The engine counts from the outcome, which comes after this is written, so the step never comes sooner. */
    private String next(Note note, Instant now) {
        Decision.Next next = note.next();
        if (next == null) {
            // Only a ladder's notices say what follows, and each of those names a user.
            boolean endsLadder =
                    note.kind() == Note.Kind.WARNING && note.subject().user() != null;
            return endsLadder ? "No further step is planned." : "";
        }
        boolean dated = next.afterSeconds() > 0 && next.afterSeconds() < MAX_PROMISE_SECONDS;
        return Wording.next(next) + (dated ? ", not before " + time(now.plusSeconds(next.afterSeconds())) : "") + ".";
    }

    private String time(Instant time) {
        return TIME.format(time.atZone(zone));
    }

    private static String name(@Nullable String text) {
        return text == null ? "" : Text.printable(text, MAX_NAME_LENGTH);
    }
}
