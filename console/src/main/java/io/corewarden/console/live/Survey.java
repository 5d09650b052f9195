package io.corewarden.console.live;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What the broker tells of its topics without their being read.
 *
 * @param lastSample when it last took a sample from any agent; null if it holds none, like {@code lastUsage}
 */
public record Survey(@Nullable Instant lastSample, @Nullable Instant lastUsage) {
    public static final Survey NOTHING = new Survey(null, null);
}
