package io.corewarden.engine.finding;

import io.corewarden.api.NodeLoad;
import java.time.Duration;
import java.time.Instant;

/** A stretch of time in which a subject was seen. */
public record Span(Instant start, Instant end) {

    public static Span of(NodeLoad window) {
        return new Span(window.start(), window.end());
    }

    /** The part after {@code time}, which may be empty. */
    public Span after(Instant time) {
        if (!time.isAfter(start)) {
            return this;
        }
        return time.isBefore(end) ? new Span(time, end) : new Span(end, end);
    }

    public Duration length() {
        return Duration.between(start, end);
    }
}
