package io.corewarden.engine.policies.capacity;

import io.corewarden.api.Policy;
import io.corewarden.api.PolicyFactory;
import io.corewarden.api.Settings;
import java.time.Duration;

/** The settings of {@link CapacityPolicy}. */
public final class CapacityFactory implements PolicyFactory {

    @Override
    public String name() {
        return "capacity";
    }

    @Override
    public Policy create(Settings settings) {
        return new CapacityPolicy(
                settings.duration("settle", Duration.ofMinutes(2), Duration.ZERO, Duration.ofDays(1)),
                settings.flag("repair", false),
                Acceptance.read(settings));
    }

    /** No job is to blame. A repair is asked for apart from the ladder. */
    @Override
    public boolean onlyNotifies() {
        return true;
    }
}
