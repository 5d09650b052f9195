package io.corewarden.testkit;

import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.text.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/** A decision, as it appears on the {@code decisions} topic. */
public final class TestDecision {

    private final Decision decision;
    private final Instant start;

    TestDecision(Decision decision, Instant start) {
        this.decision = decision;
        this.start = start;
    }

    /** How long the cluster had run by then. */
    public Duration at() {
        return Duration.between(start, decision.time());
    }

    public String policy() {
        return decision.policy();
    }

    /** Spelled as in the configuration: {@code notify}, {@code all-clear}, {@code terminate} and so on. */
    public String action() {
        return decision.action().label();
    }

    /** False for a dry run. */
    public boolean enforced() {
        return decision.mode() == Mode.ENFORCE;
    }

    public Optional<String> job() {
        return Optional.ofNullable(decision.subject().job());
    }

    public Optional<String> user() {
        return Optional.ofNullable(decision.subject().user());
    }

    public Optional<String> node() {
        return Optional.ofNullable(decision.subject().node());
    }

    public String code() {
        return decision.code();
    }

    public String reason() {
        return decision.reason();
    }

    /** As read from JSON: numbers, texts, flags, and lists or maps of them. */
    public Map<String, Object> evidence() {
        return decision.evidence();
    }

    @Override
    public String toString() {
        return "%s %s: %s %s (%s)"
                .formatted(
                        Durations.format(at()),
                        policy(),
                        action(),
                        decision.subject().describe(),
                        reason());
    }
}
