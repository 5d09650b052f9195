package io.corewarden.engine.view;

import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.bus.usage.UserUsage;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The latest window of each node and of each user. */
public final class Measurements {

    private final Map<String, Window> nodes = new HashMap<>();
    private final Map<String, UserUsage> users = new HashMap<>();

    public void accept(NodeUsage usage) {
        Window window = nodes.get(usage.node());
        if (window == null) {
            nodes.put(usage.node(), new Window(usage));
        } else {
            window.replaceWith(usage);
        }
    }

    public void accept(UserUsage usage) {
        users.put(usage.user(), usage);
    }

    /** Forgets windows that are stale, or from a clock so far ahead that they would never become so. */
    public void forgetStale(Instant now, Duration staleAfter) {
        long oldest = now.minus(staleAfter).toEpochMilli();
        long newest = now.plus(staleAfter).toEpochMilli();
        nodes.values().removeIf(window -> window.forgetUnlessBetween(oldest, newest));
    }

    @Nullable
    Window node(String canonicalName) {
        return nodes.get(canonicalName);
    }

    double recentCpuSeconds(String user, Instant now) {
        UserUsage usage = users.get(user);
        if (usage == null) {
            return 0;
        }
        long age = Math.max(0, Duration.between(usage.end(), now).toSeconds());
        return usage.decayedCpuSeconds() * Math.pow(0.5, (double) age / Math.max(1, usage.halfLifeSeconds()));
    }
}
