package io.corewarden.console.ask;

import io.corewarden.bus.control.Exemption;
import io.corewarden.console.answer.Intervention;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What an operator can do. Each method returns once the bus has both the order and the record of who gave it, or throws
 * {@link RefusedException}. A reason may be empty, and {@code policy} is null for all policies.
 */
public interface Steering {
    int MAX_REASON = 500;
    Duration LONGEST_EXEMPTION = Duration.ofDays(366);

    /** The engine then decides nothing, except to undo. */
    Intervention pause(String reason);

    Intervention unpause(String reason);

    /** Replaces an exemption of the same scope, name and policy. */
    Intervention exempt(Exemption.Scope scope, String name, @Nullable String policy, Instant until, String reason);

    Intervention endExemption(Exemption.Scope scope, String name, @Nullable String policy, String reason);

    /** Asks the engine to suspend a loan's borrower, so that its victims go on. */
    Intervention recall(String loan, String reason);
}
