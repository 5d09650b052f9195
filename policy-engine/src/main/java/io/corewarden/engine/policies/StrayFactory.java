package io.corewarden.engine.policies;

import io.corewarden.api.Policy;
import io.corewarden.api.PolicyFactory;
import io.corewarden.api.Settings;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** The settings of {@link Stray}. */
public final class StrayFactory implements PolicyFactory {

    @Override
    public String name() {
        return "stray";
    }

    @Override
    public Policy create(Settings settings) {
        return new Stray(
                settings.number("min-cpus", 0.5, 0.05, 10_000),
                settings.integer("min-uid", 1000, 0, Integer.MAX_VALUE),
                Set.copyOf(settings.texts("ignore-users", List.of())));
    }

    @Override
    public Duration noticeAfter() {
        return Duration.ofMinutes(5);
    }

    /** The scheduler has no handle on a process outside its jobs. */
    @Override
    public boolean onlyNotifies() {
        return true;
    }
}
