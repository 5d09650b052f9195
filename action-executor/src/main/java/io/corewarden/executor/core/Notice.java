package io.corewarden.executor.core;

import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.text.Durations;
import io.corewarden.bus.text.Text;
import java.time.Duration;
import java.util.StringJoiner;

/** What people are told, as one printable line. The sender's name comes first, so no text can pass for an option. */
final class Notice {

    private static final String SENDER = "Corewarden:";
    private static final int MAX_PART_LENGTH = 800;
    private static final int MAX_DRAIN_REASON_LENGTH = 200;

    private Notice() {}

    /** Why, what comes next and when, and what to change. */
    static String forOwner(Decision decision) {
        StringJoiner text = new StringJoiner(" ").add(SENDER).add(sentence(decision.reason()));
        Decision.Next next = decision.next();
        if (next != null) {
            String when = next.afterSeconds() > 0
                    ? "in " + Durations.format(Duration.ofSeconds(next.afterSeconds()))
                    : "soon";
            text.add("If this goes on, " + consequence(next) + " " + when + ".");
        }
        if (decision.advice() != null && !decision.advice().isBlank()) {
            text.add(sentence(decision.advice()));
        }
        return text.toString();
    }

    static String forDrain(Decision decision) {
        return SENDER + " " + Text.printable(decision.reason(), MAX_DRAIN_REASON_LENGTH);
    }

    private static String consequence(Decision.Next next) {
        return switch (next.action()) {
            case NOTIFY -> "you will be told again";
            case SUSPEND -> "the job will be suspended";
            case REQUEUE -> "the job will be stopped and requeued";
            case TERMINATE -> "the job will be terminated";
            case HOLD -> "the job will be held";
            case DRAIN_NODE -> "the node will be drained";
            default -> "the next step (" + next.action().label() + ") will be taken";
        };
    }

    private static String sentence(String text) {
        String line = Text.printable(text.strip(), MAX_PART_LENGTH);
        return line.endsWith(".") || line.endsWith("!") || line.endsWith("?") ? line : line + ".";
    }
}
