package io.corewarden.engine.policies.fairshare;

import io.corewarden.api.Policy;
import io.corewarden.api.PolicyFactory;
import io.corewarden.api.Settings;
import java.time.Duration;

/** The settings of {@link FairShare}. */
public final class FairShareFactory implements PolicyFactory {

    @Override
    public String name() {
        return "fair-share";
    }

    @Override
    public Policy create(Settings settings) {
        return new FairShare(Rules.read(settings));
    }

    @Override
    public boolean hasLadder() {
        return false;
    }

    /** The lengths of time after which the policy may decide otherwise about an unchanged cluster. */
    public record Timings(Duration patience, Duration minRun, Duration maxLoan) {}

    public static Timings timings(Settings settings) {
        Rules rules = Rules.read(settings);
        return new Timings(rules.patience(), rules.minRun(), rules.maxLoan());
    }
}
