package io.corewarden.server.demo;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.usage.NodeUsage;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.text.WordUtils;

/** Says what is happening. Every figure it shows has been read from the topics. */
final class Narrator {

    private static final int WIDTH = 78;
    private static final String MARGIN = "        ";

    private final PrintWriter out;
    private final Map<String, Part> jobs = new LinkedHashMap<>();
    private Instant began = Instant.EPOCH;
    private boolean inTable;

    Narrator(PrintWriter out) {
        this.out = out;
    }

    void introduce() {
        out.println("Corewarden demo: the greedy job");
        say("Real processes, the real agent, Kafka and the real services, with a small built-in queue in place of"
                + " a scheduler. Three made-up users all run as you.");
        say("The timings are short: samples each second, 3 s windows, a notice after 9 s in breach and the end"
                + " 10 s later. A real site has 5 s, 15 s and 1 min, and only observes until told otherwise.");
        say("Starting the broker, the services and the agent...");
    }

    void submitted(Map<String, Part> submitted, boolean confined, Instant now) {
        jobs.putAll(submitted);
        began = now;
        say("Three jobs start, each granted 1 CPU:");
        jobs.forEach((job, part) -> out.printf("  job %s  %-6s %s%n", job, part.user(), part.description()));
        say("'used' is CPU consumed; 'demand' adds time spent waiting for a CPU."
                + (confined ? " Alice's job is confined to its CPU, so by use alone it looks innocent." : ""));
    }

    void measured(NodeUsage window) {
        if (!inTable) {
            out.println();
            StringBuilder names = new StringBuilder(MARGIN);
            jobs.forEach((job, part) -> names.append("%-20s".formatted("job " + job + " (" + part.user() + ")")));
            out.println(names.toString().stripTrailing());
            out.println((MARGIN + "used  demand        ".repeat(jobs.size())).stripTrailing());
            inTable = true;
        }
        StringBuilder row = new StringBuilder(stamp(window.end()));
        for (String job : jobs.keySet()) {
            row.append(window.runs().stream()
                    .filter(run -> run.job().equals(job) && run.coverage() >= 0.5)
                    .findFirst()
                    .map(run -> String.format(Locale.ROOT, "%4.1f  %6.1f        ", run.used(), run.demand()))
                    .orElse("   -       -        "));
        }
        out.println(row.toString().stripTrailing());
    }

    void decided(Decision decision) {
        String what = "DECISION %s job %s (%s: %s)"
                .formatted(decision.action().label(), decision.subject().job(), decision.policy(), decision.code());
        out.println();
        out.println(stamp(decision.time()) + what);
        if (decision.action() == Action.TERMINATE) {
            indent("It has carried on for as long as the notice allowed.");
        }
        inTable = false;
    }

    void delivered(String notice) {
        indent("The owner finds this in the job's output:");
        WordUtils.wrap(notice, WIDTH - MARGIN.length() - 2).lines().forEach(line -> out.println(MARGIN + "| " + line));
    }

    void indent(String text) {
        WordUtils.wrap(text, WIDTH - MARGIN.length()).lines().forEach(line -> out.println(MARGIN + line));
    }

    void stayingUp(Path configuration) {
        say("The jobs are ended now, and the services stay up until you press Ctrl-C. In another terminal, try:");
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
