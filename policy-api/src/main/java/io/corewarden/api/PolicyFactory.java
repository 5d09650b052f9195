package io.corewarden.api;

import java.time.Duration;

/**
 * Makes a {@link Policy} from a site's settings. Factories are found by {@link java.util.ServiceLoader}.
 *
 * <p>{@link #create} is called when the configuration is checked, loaded or reloaded, and its result may be
 * thrown away unused. So it starts nothing and opens nothing.
 */
public interface PolicyFactory {

    /** The policy's key under {@code policies}, and its name in decisions: lower case, with hyphens. */
    String name();

    /**
     * Reads all the settings that the policy has: a key that is not asked for here is reported to the admin
     * as unknown. The keys {@code mode}, {@code steps} and {@code clear-after} belong to the engine.
     *
     * @throws InvalidSettingException if the admin must change something
     */
    Policy create(Settings settings);

    /** How long a breach lasts before the notice, at a site that gives no {@code steps}. */
    default Duration noticeAfter() {
        return Duration.ofMinutes(1);
    }

    /** True if a site's {@code steps} may only notify. */
    default boolean onlyNotifies() {
        return false;
    }

    /** False for a policy that reports no breaches, such as one that only lends. A site can then give no {@code steps}. */
    default boolean hasLadder() {
        return true;
    }
}
