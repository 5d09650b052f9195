package io.corewarden.executor.notice;

import com.fasterxml.jackson.annotation.JsonValue;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.text.Text;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One thing to tell, cut to a bounded size. A JSON webhook gets it as it stands, so its fields are public names.
 *
 * @param id the decision's
 * @param figures the numbers among the decision's evidence
 * @param result what the executor did, for {@link Kind#ACTION}
 */
public record Note(
        String id,
        Kind kind,
        Instant time,
        @Nullable Action action,
        String policy,
        String code,
        Subject subject,
        String reason,
        Map<String, Number> figures,
        List<Program> topProcesses,
        @Nullable String advice,
        Decision.@Nullable Next next,
        @Nullable String result) {

    private static final int MAX_TEXT_LENGTH = 800;
    private static final int MAX_NAME_LENGTH = 80;
    private static final int MAX_FIGURES = 20;
    private static final int MAX_PROGRAMS = 5;

    /** Slurm's 5_1, Grid Engine's 5.1 and PBS's 5[1].head. */
    private static final Pattern ARRAY_TASK = Pattern.compile("(\\d+)(?:[_.]\\d+|\\[\\d+](?:\\..*)?)");

    /** Each has a template of its own. */
    public enum Kind {
        WARNING,
        /** A job is, or stays, suspended so that another can run. */
        LOAN,
        ALL_CLEAR,
        /** A job was stopped for a breach. */
        ACTION,
        /** Corewarden itself needs the admin. */
        ALERT;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }

        /** Whether it asks something of its reader, rather than saying what has been settled. */
        boolean isUrgent() {
            return this == WARNING || this == ALERT;
        }
    }

    /** Processes of one name, and the CPUs that they use together. */
    public record Program(String name, long processes, long threads, double used) {}

    /** Notes with the same likeness say the same thing about tasks of one array. */
    record Likeness(
            String array,
            @Nullable String user,
            Kind kind,
            @Nullable Action action,
            String policy,
            String code,
            Decision.@Nullable Next next) {}

    /** From a decision that only tells. */
    public static Note of(Decision decision) {
        if (decision.action() == Action.ALL_CLEAR) {
            return from(decision, Kind.ALL_CLEAR, null);
        }
        if (decision.subject().equals(Subject.NONE)) {
            return from(decision, Kind.ALERT, null);
        }
        boolean toVictim = decision.loan() != null && decision.subject().job() != null;
        return from(decision, toVictim ? Kind.LOAN : Kind.WARNING, null);
    }

    public static Note ofAction(Decision decision, String result) {
        return from(decision, Kind.ACTION, result);
    }

    public static Note alert(String id, String text, Instant time) {
        return new Note(
                id,
                Kind.ALERT,
                time,
                null,
                "",
                "needs-admin",
                Subject.NONE,
                line(text),
                Map.of(),
                List.of(),
                "Check that the scheduler answers, and see the server's log. The scheduler's own command resumes a job"
                        + " by hand.",
                null,
                null);
    }

    /** The same, about a job that the scheduler says is this user's. */
    public Note ownedBy(String user) {
        Subject owned = new Subject(subject.job(), subject.run(), user, subject.node());
        return new Note(
                id, kind, time, action, policy, code, owned, reason, figures, topProcesses, advice, next, result);
    }

    /** Empty unless it is about a task of an array. */
    Optional<Likeness> likeness() {
        return Optional.ofNullable(subject.job())
                .map(ARRAY_TASK::matcher)
                .filter(Matcher::matches)
                .map(task -> new Likeness(task.group(1), subject.user(), kind, action, policy, code, next));
    }

    private static Note from(Decision decision, Kind kind, @Nullable String result) {
        String advice = decision.advice();
        return new Note(
                decision.id(),
                kind,
                decision.time(),
                decision.action(),
                name(decision.policy()),
                name(decision.code()),
                decision.subject(),
                line(decision.reason()),
                figures(decision.evidence()),
                programs(decision.evidence().get("topProcesses")),
                advice == null || advice.isBlank() ? null : line(advice),
                decision.next(),
                result == null ? null : line(result));
    }

    private static Map<String, Number> figures(Map<String, Object> evidence) {
        Map<String, Number> figures = new TreeMap<>();
        evidence.forEach((key, value) -> {
            if (value instanceof Number figure && figures.size() < MAX_FIGURES) {
                figures.put(name(key), figure);
            }
        });
        return Collections.unmodifiableMap(figures);
    }

    private static List<Program> programs(@Nullable Object evidence) {
        if (!(evidence instanceof List<?> list)) {
            return List.of();
        }
        return list.stream()
                .<Program>mapMulti((item, programs) -> {
                    if (item instanceof Map<?, ?> top && top.get("name") instanceof String name) {
                        programs.accept(new Program(
                                name(name),
                                number(top.get("processes")).longValue(),
                                number(top.get("threads")).longValue(),
                                number(top.get("used")).doubleValue()));
                    }
                })
                .limit(MAX_PROGRAMS)
                .toList();
    }

    private static Number number(@Nullable Object value) {
        return value instanceof Number number ? number : 0;
    }

    private static String line(String text) {
        return Text.printable(text.strip(), MAX_TEXT_LENGTH);
    }

    private static String name(String text) {
        return Text.printable(text, MAX_NAME_LENGTH);
    }
}
