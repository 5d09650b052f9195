package io.corewarden.bus.sample;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** Why a sample does not count as its node's word. */
public enum Rejection {
    UNSIGNED("have no signature", "Give the agent a credential from: corewarden enroll --out FILE"),
    UNKNOWN_SECRET(
            "are signed under a secret that it does not have",
            "Give the aggregator the signing secret that enroll used. If that was revoked, enroll the node again."),
    FORGED(
            "are not signed with their node's key",
            "Look for a credential that was edited or is another cluster's, or for an intruder on some node."),
    REPLAYED(
            "were signed at another time than they were sent",
            "After a clock has jumped, agents send these again by themselves. If it lasts, look for an intruder.");

    private final String fault;
    private final String cure;

    Rejection(String fault, String cure) {
        this.fault = fault;
        this.cure = cure;
    }

    /** The one that a dead letter's cause tells of. */
    public static Optional<Rejection> in(String cause) {
        return Arrays.stream(values())
                .filter(why -> cause.startsWith(why.heading()))
                .findFirst();
    }

    /** As metrics spell it. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** What follows "samples that". */
    public String fault() {
        return fault;
    }

    public String cure() {
        return cure;
    }

    String asCause() {
        return heading() + " the aggregator rejects samples that " + fault + ", and tells of one a minute";
    }

    private String heading() {
        return "sample rejected (" + label() + "):";
    }
}
