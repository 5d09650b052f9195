package io.corewarden.console.pages.view;

import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Subject;
import io.corewarden.console.answer.DecisionSummary;

/** A decision in plain words, which never claim that something was done unless its outcome says so. */
public final class Deed {

    private record Verb(String plain, String past) {}

    private Deed() {}

    /** To follow "Corewarden": {@code would have suspended job 42 of alice on n1}. */
    public static String of(DecisionSummary decision) {
        Verb verb = verb(decision);
        Subject subject = decision.subject();
        boolean onNode = switch (decision.action()) {
            case DRAIN_NODE, SET_NODE_CPUS -> true;
            default -> false;
        };
        String whom = onNode && subject.node() != null ? subject.node() : subject.describe();
        if (decision.mode() == Mode.OBSERVE) {
            return "would have " + verb.past() + " " + whom;
        }
        return switch (decision.result()) {
                    case APPLIED, ENDED -> verb.past();
                    case OBSERVED -> "would have " + verb.past();
                    case PENDING, UNKNOWN -> "decided to " + verb.plain();
                    case FAILED -> "failed to " + verb.plain();
                    case SKIPPED, EXPIRED -> "did not " + verb.plain();
                }
                + " " + whom;
    }

    private static Verb verb(DecisionSummary decision) {
        return switch (decision.action()) {
            case NOTIFY -> new Verb("send a notice about", "sent a notice about");
            case ALL_CLEAR -> new Verb("send the all-clear for", "sent the all-clear for");
            case SUSPEND -> new Verb("suspend", "suspended");
            case RESUME -> new Verb("resume", "resumed");
            case REQUEUE -> new Verb("requeue", "requeued");
            case TERMINATE -> new Verb("terminate", "terminated");
            case HOLD -> new Verb("hold", "held");
            case RELEASE -> new Verb("release", "released");
            case LEND -> new Verb("lend CPUs to", "lent CPUs to");
            case RECALL -> new Verb("recall the loan to", "recalled the loan to");
            case DRAIN_NODE -> new Verb("drain", "drained");
            case SET_NODE_CPUS -> new Verb("set the CPUs of", "set the CPUs of");
            case UNKNOWN -> new Verb("act on", "acted on");
        };
    }
}
