package io.corewarden.engine.policies.fairshare;

import io.corewarden.api.ClusterView;
import io.corewarden.api.Findings;
import io.corewarden.api.Policy;
import java.time.Instant;

/** Lends the CPUs of owners who are over their guarantee to the waiting jobs of owners who are under theirs. */
record FairShare(Rules rules) implements Policy {

    @Override
    public void evaluate(ClusterView view, Findings findings) {
        new Oversight(rules).watch(view, findings);
        Instant due = view.asOf().minus(rules.patience());
        if (findings.wantsStandings()
                || view.backlogs().stream()
                        .anyMatch(backlog -> !backlog.first().waitingSince().isAfter(due))) {
            new Round(view, rules, findings).serve();
        }
    }
}
