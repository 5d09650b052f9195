package io.corewarden.console.answer;

import io.corewarden.bus.control.Exemption;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An exemption in force.
 *
 * @param policy null for all
 * @param configured by the configuration file, so that only an edit there ends it
 */
public record ExemptionSummary(
        Exemption.Scope scope,
        String name,
        @Nullable String policy,
        Instant until,
        String by,
        String reason,
        boolean configured) {}
