package io.corewarden.engine.policies.fairshare;

import io.corewarden.api.Policy;
import io.corewarden.api.PolicyFactory;
import io.corewarden.api.Settings;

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
}
