package io.corewarden.bus.engine;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;
import com.fasterxml.jackson.annotation.JsonValue;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.control.Exemption;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.json.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How the engine is, as of one tick. It is written when a policy's mode or steps or any restraint change, and otherwise
 * {@link #EVERY} so often, so an old one means that no engine runs.
 *
 * @param standingDown why it cannot believe its data, and so only undoes
 * @param paused who paused it, the configuration included
 * @param tickSeconds how long the tick took
 * @param policies all but those that are off
 * @param configuredExemptions the first {@link #MAX_EXEMPTIONS} of the configuration file that are in force
 */
public record EngineStatus(
        Instant time,
        @Nullable String standingDown,
        @Nullable String paused,
        double tickSeconds,
        List<PolicyStatus> policies,
        boolean pausedByConfiguration,
        List<Exemption> configuredExemptions) {

    public static final String KEY = "status";
    public static final int MAX_EXEMPTIONS = 200;
    public static final Duration EVERY = Duration.ofSeconds(5);

    /**
     * One policy. A jar that cannot be loaded appears as a disabled plugin, under its file's name.
     *
     * @param ladder its steps, for a person; empty if it has none
     * @param disabled why it no longer runs
     * @param standingDown why its findings are not believed: too much of the cluster looks guilty
     * @param tickSeconds how long it took to report
     */
    public record PolicyStatus(
            String name,
            Kind kind,
            Mode mode,
            String ladder,
            @Nullable String disabled,
            @Nullable String standingDown,
            int openFindings,
            double tickSeconds) {}

    /** Where a policy comes from. */
    public enum Kind {
        BUILT_IN,
        PLUGIN,
        RULE,
        /** It runs elsewhere, and writes proposals. */
        PROPOSER,
        /** Written by a later release. */
        @JsonEnumDefaultValue
        UNKNOWN;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    public EngineStatus {
        policies = List.copyOf(policies);
        configuredExemptions = List.copyOf(configuredExemptions);
    }

    /** Of an engine whose configuration neither pauses nor exempts. */
    public EngineStatus(
            Instant time,
            @Nullable String standingDown,
            @Nullable String paused,
            double tickSeconds,
            List<PolicyStatus> policies) {
        this(time, standingDown, paused, tickSeconds, policies, false, List.of());
    }

    public Message toMessage() {
        return Json.message(Topic.ENGINE_STATE, KEY, this);
    }
}
