package io.corewarden.console.answer;

import io.corewarden.bus.control.Exemption;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What an operator did. This is also the record on the interventions topic, which is kept as long as decisions are.
 *
 * @param reason the operator's words; may be empty
 * @param scope of an exemption, like {@code name}, {@code policy} and {@code until}
 * @param loan the id of the loan to recall, whose borrower is {@code job}
 */
public record Intervention(
        String id,
        Instant time,
        String by,
        Kind kind,
        String reason,
        Exemption.@Nullable Scope scope,
        @Nullable String name,
        @Nullable String policy,
        @Nullable Instant until,
        @Nullable String loan,
        @Nullable String job) {

    public enum Kind implements Labelled {
        PAUSE,
        UNPAUSE,
        EXEMPT,
        END_EXEMPTION,
        RECALL
    }

    /** For a person, to follow the operator's name: {@code exempted user alice from overuse}. */
    public String describe() {
        String whom = (scope == null ? "" : scope.label() + " ") + name + (policy == null ? "" : " from " + policy);
        return switch (kind) {
            case PAUSE -> "paused all policies";
            case UNPAUSE -> "ended the pause";
            case EXEMPT -> "exempted " + whom;
            case END_EXEMPTION -> "ended the exemption of " + whom;
            case RECALL -> "asked to recall loan " + loan + " from job " + job;
        };
    }
}
