package io.corewarden.server.cli;

/** Colour only repeats what the words say. */
enum Paint {
    PLAIN(""),
    BOLD("1"),
    BAD("31"),
    GOOD("32"),
    DOUBTFUL("33");

    private final String code;

    Paint(String code) {
        this.code = code;
    }

    /** For one of our own words for a state. */
    static Paint of(String state) {
        return switch (state) {
            case "ok", "applied", "running" -> GOOD;
            case "warning", "pending", "skipped", "suspended", "held", "silent" -> DOUBTFUL;
            case "down", "failed", "expired", "overloaded", "unavailable" -> BAD;
            case "enforce" -> BOLD;
            default -> PLAIN;
        };
    }

    String on(String text, boolean colour) {
        return colour && this != PLAIN ? "\u001b[" + code + "m" + text + "\u001b[0m" : text;
    }
}
