package io.corewarden.engine.policies;

import io.corewarden.api.Policy;
import io.corewarden.api.PolicyFactory;
import io.corewarden.api.Settings;

/** The settings of {@link Overuse}. */
public final class OveruseFactory implements PolicyFactory {

    @Override
    public String name() {
        return "overuse";
    }

    @Override
    public Policy create(Settings settings) {
        Settings uses = settings.section("uses-more");
        Settings wants = settings.section("wants-more");
        Limit usage = Limit.read(uses, 1.1, 0.5);
        return new Overuse(
                usage,
                new Limit(usage.factor(), uses.number("harm-margin", 0.15, 0.05, 10_000)),
                Limit.read(wants, 1.25, 1.5),
                wants.number("min-served", 0.85, 0.5, 1),
                wants.number("max-outside", 0.5, 0, 10_000));
    }
}
