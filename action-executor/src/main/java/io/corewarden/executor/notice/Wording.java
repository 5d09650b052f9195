package io.corewarden.executor.notice;

import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.text.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The phrases that every channel shares. Each is empty where the note has nothing to say. */
public final class Wording {

    private Wording() {}

    /** All on one line: why, against which limit, what comes next and when, and what to change. */
    public static String line(Note note) {
        Number limit = note.figures().get("limit");
        StringJoiner text = new StringJoiner(" ").add(sentence(note.reason()));
        if (limit != null && note.figures().containsKey("used")) {
            text.add("The limit is " + count(limit, "CPU", "CPUs") + ".");
        }
        if (note.next() != null) {
            text.add(next(note.next()) + ".");
        }
        if (note.advice() != null) {
            text.add(sentence(note.advice()));
        }
        return text.toString();
    }

    /** Without its full stop. */
    static String next(Decision.Next next) {
        String what = switch (next.action()) {
            case NOTIFY -> "you will be told again";
            case SUSPEND -> "the job will be suspended";
            case REQUEUE -> "the job will be stopped and requeued";
            case TERMINATE -> "the job will be terminated";
            case HOLD -> "the job will be held";
            case DRAIN_NODE -> "the node will be drained";
            default -> "the next step (" + next.action().label() + ") will be taken";
        };
        return "If this goes on, " + what
                + (next.afterSeconds() > 0
                        ? " in " + Durations.format(Duration.ofSeconds(next.afterSeconds()))
                        : " soon");
    }

    /** Only beside {@code used} are the figures known to be CPUs: a site's own policy may limit anything. */
    static String measured(Note note) {
        if (!note.figures().containsKey("used")) {
            return "";
        }
        List<String> lines = new ArrayList<>();
        addFigure(lines, "Granted", note.figures().get("granted"), "");
        addFigure(lines, "Used", note.figures().get("used"), "");
        addFigure(lines, "Demand", note.figures().get("demand"), " (used, plus time spent waiting for a CPU)");
        addFigure(lines, "Limit", note.figures().get("limit"), "");
        return String.join("\n", lines);
    }

    static String programs(Note note) {
        return note.topProcesses().stream()
                .map(top -> "  '" + top.name() + "' uses " + count(top.used(), "CPU", "CPUs") + ": "
                        + count(top.processes(), "process", "processes") + " of "
                        + (top.processes() > 1 && top.threads() > 1 ? "up to " : "")
                        + count(top.threads(), "thread", "threads"))
                .collect(Collectors.joining("\n"));
    }

    static String sentence(@Nullable String line) {
        if (line == null || line.isEmpty()) {
            return "";
        }
        return line.endsWith(".") || line.endsWith("!") || line.endsWith("?") ? line : line + ".";
    }

    static String figure(@Nullable Number figure) {
        return figure == null
                ? ""
                : String.format(Locale.ROOT, "%.2f", figure.doubleValue()).replaceFirst("\\.?0+$", "");
    }

    static String count(Number amount, String one, String many) {
        String figure = figure(amount);
        return figure + " " + (figure.equals("1") ? one : many);
    }

    private static void addFigure(List<String> lines, String label, @Nullable Number cpus, String remark) {
        if (cpus != null) {
            lines.add(String.format(Locale.ROOT, "  %-8s %s%s", label, count(cpus, "CPU", "CPUs"), remark));
        }
    }
}
