package io.corewarden.simulator.faults;

import io.corewarden.api.ClusterView;
import io.corewarden.api.Findings;
import io.corewarden.api.Policy;
import io.corewarden.api.PolicyFactory;
import io.corewarden.api.Settings;
import java.time.Duration;

/** Accuses every node, far too late. The engine times plugins by the real clock, so this is the one real wait. */
final class HungPlugin implements PolicyFactory {

    static final String NAME = "hung";
    static final Duration TIMEOUT = Duration.ofMillis(1);

    private static final Duration HANG = Duration.ofSeconds(5);

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Policy create(Settings settings) {
        return HungPlugin::evaluate;
    }

    private static void evaluate(ClusterView view, Findings findings) {
        try {
            Thread.sleep(HANG.toMillis());
        } catch (InterruptedException givenUp) {
            return;
        }
        view.nodes()
                .forEach(node ->
                        findings.about(node, "late").because("It is too late.").report());
    }
}
