package io.corewarden.engine.plugin;

import io.corewarden.api.PolicyFactory;
import java.time.Duration;

/**
 * A factory that is not ours. Even its name was asked for under guard.
 *
 * @param origin its jar's name, or else its class's
 */
public record Plugin(String name, String origin, PolicyFactory factory) {

    /** For a jar's factories to be made, and again for each to make its policy. */
    public static final Duration LOAD_TIME = Duration.ofSeconds(10);
}
