package io.corewarden.api;

import java.time.Duration;

/**
 * Makes a {@link Policy} from a site's settings. Plugins implement this, in a public class with a public constructor
 * that takes nothing, and name it in {@code META-INF/services/io.corewarden.api.PolicyFactory}.
 *
 * <p>A factory is made anew at every load and reload. Its methods may be called on any thread, also while a policy
 * that it made earlier is running, so it should have no mutable state. {@link #create} is called when the configuration
 * is checked, loaded or reloaded, and has 10 seconds. Its result may be thrown away unused, so it starts nothing and
 * opens nothing. The other methods must give the same answer every time.
 */
public interface PolicyFactory {

    /** The policy's key under {@code policies}, and its name in decisions: lower case, with hyphens. */
    String name();

    /**
     * Reads all the settings that the policy has: a key that is not asked for here is reported to the admin
     * as unknown. The keys {@code mode}, {@code steps} and {@code clear-after} belong to the engine.
     * The settings may not be used after the call.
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
