package io.corewarden.server.demo;

import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.usage.NodeUsage;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.text.WordUtils;

/** Says what is happening. Every figure it shows has been read from the topics. */
final class Narrator {

    private static final int WIDTH = 78;
    private static final String MARGIN = "        ";

    /** What a table shows of each job. */
    enum Figures {
        USED_AND_DEMAND,
        USED
    }

    private final PrintWriter out;
    private final Map<String, Part> jobs = new LinkedHashMap<>();
    private Instant began = Instant.EPOCH;
    private Figures figures = Figures.USED;
    private boolean inTable;

    Narrator(PrintWriter out) {
        this.out = out;
    }

    void introduce(String title, String setting) {
        out.println("Corewarden demo: " + title);
        say(setting);
        say("Starting the broker and the services...");
    }

    /** The link stands on a line of its own, where a terminal can make it clickable. */
    void invite(String words, String link) {
        say(words);
        out.println("  " + link);
    }

    /** Starts a story's clock and its table. */
    void begin(String title, Map<String, Part> columns, Figures shown) {
        jobs.clear();
        jobs.putAll(columns);
        figures = shown;
        began = Clock.systemUTC().instant();
        say(title);
        out.println("-".repeat(title.length()));
    }

    void cast(String job, String user, String description) {
        out.printf("  job %-2s %-6s %s%n", job, user, description);
    }

    /** Passes over a window that saw too little of the story's jobs. */
    void measured(NodeUsage window) {
        List<Optional<String>> cells =
                jobs.keySet().stream().map(job -> cell(window, job)).toList();
        if (cells.stream().allMatch(Optional::isEmpty)) {
            return;
        }
        boolean both = figures == Figures.USED_AND_DEMAND;
        if (!inTable) {
            out.println();
            row(
                    MARGIN,
                    jobs.entrySet().stream()
                            .map(job -> "job " + job.getKey()
                                    + (both ? " (" + job.getValue().user() + ")" : ""))
                            .toList());
            row(
                    MARGIN,
                    jobs.values().stream()
                            .map(part -> both ? "used  demand" : part.user())
                            .toList());
            inTable = true;
        }
        row(
                stamp(window.end()),
                cells.stream()
                        .map(cell -> cell.orElse(both ? "   -       -" : "   -"))
                        .toList());
    }

    private Optional<String> cell(NodeUsage window, String job) {
        return window.runs().stream()
                .filter(run -> run.job().equals(job) && run.coverage() >= 0.5)
                .findFirst()
                .map(run -> figures == Figures.USED
                        ? String.format(Locale.ROOT, "%4.2f", run.used())
                        : String.format(Locale.ROOT, "%4.1f  %6.1f", run.used(), run.demand()));
    }

    private void row(String margin, List<String> cells) {
        StringBuilder row = new StringBuilder(margin);
        cells.forEach(cell -> row.append(figures == Figures.USED ? "%-10s".formatted(cell) : "%-20s".formatted(cell)));
        out.println(row.toString().stripTrailing());
    }

    void decided(Decision decision) {
        event(
                decision.time(),
                "DECISION %s %s (%s: %s)"
                        .formatted(
                                decision.action().label(),
                                whom(decision.subject()),
                                decision.policy(),
                                decision.code()));
    }

    private static String whom(Subject subject) {
        if (subject.job() != null) {
            return "job " + subject.job();
        }
        return subject.node() == null && subject.nodeGroup() != null
                ? "about like nodes"
                : "about " + subject.describe();
    }

    void answered(Outcome outcome, String meaning) {
        event(outcome.time(), "OUTCOME " + outcome.status().label() + ": " + outcome.detail());
        indent(meaning);
    }

    /** Something that the story itself has just done. */
    void happened(String what) {
        event(Clock.systemUTC().instant(), what);
    }

    void notDone(Outcome outcome) {
        indent("It was not done (" + outcome.status().label() + "): " + outcome.detail());
    }

    private void event(Instant time, String what) {
        out.println();
        out.println(stamp(time) + WordUtils.wrap(what, WIDTH - MARGIN.length(), "\n" + MARGIN, false));
        inTable = false;
    }

    void quote(String lead, String notice) {
        indent(lead);
        WordUtils.wrap(notice, WIDTH - MARGIN.length() - 2).lines().forEach(line -> out.println(MARGIN + "| " + line));
    }

    void indent(String text) {
        WordUtils.wrap(text, WIDTH - MARGIN.length()).lines().forEach(line -> out.println(MARGIN + line));
    }

    void stayingUp(Path configuration) {
        say("The services stay up until you press Ctrl-C. In another terminal, try:");
        out.println("  ./corewarden decisions --config " + configuration);
    }

    void say(String paragraph) {
        out.println();
        out.println(WordUtils.wrap(paragraph, WIDTH));
        inTable = false;
    }

    private String stamp(Instant time) {
        return "%4d s  ".formatted(Math.max(0, Duration.between(began, time).toSeconds()));
    }
}
