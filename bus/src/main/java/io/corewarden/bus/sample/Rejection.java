package io.corewarden.bus.sample;

import java.util.Locale;

/** Why a sample does not count as its node's word. */
public enum Rejection {
    UNSIGNED("it has no signature that this release can read. Enroll the node again"),
    UNKNOWN_SECRET("it is signed under a secret that the aggregator does not have. Give the aggregator the file that"
            + " enroll used, or enroll the node again"),
    FORGED("its signature was not made with that node's key. Look for an agent with another node's credential, or for"
            + " an intruder"),
    REPLAYED("it was signed at another time than it was sent. If no clock has just jumped, look for an intruder");

    private final String why;

    Rejection(String why) {
        this.why = why;
    }

    /** As metrics spell it. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** The cause and the cure, without the last full stop. */
    public String why() {
        return why;
    }
}
