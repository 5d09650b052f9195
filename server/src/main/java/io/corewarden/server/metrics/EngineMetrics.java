package io.corewarden.server.metrics;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.engine.EngineStatus;
import io.corewarden.bus.engine.EngineStatus.PolicyStatus;
import io.corewarden.engine.messaging.EngineService;
import io.corewarden.engine.messaging.Totals;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The engine's. The label {@code policy} is bounded by the limits on plugins, rules and proposers. */
final class EngineMetrics {

    private EngineMetrics() {}

    static boolean read(EngineService engine, Scrape scrape) {
        Totals totals = engine.totals();
        scrape.counter("engine_proposals_total", "Proposals that could be read.", "result")
                .is(totals.proposalsAccepted(), "accepted")
                .is(totals.proposalsRefused(), "refused");
        scrape.counter("engine_dead_letters_total", "Records that could not be read.")
                .is(totals.deadLetters());
        engine.status().ifPresent(status -> {
            restraints(status, scrape);
            policies(status.policies(), scrape);
            decisions(status.policies(), totals, scrape);
        });
        return engine.trouble().isEmpty();
    }

    private static void restraints(EngineStatus status, Scrape scrape) {
        scrape.gauge("engine_last_tick_timestamp_seconds", "When it last judged the cluster.")
                .at(status.time());
        scrape.gauge("engine_tick_seconds", "How long that took.").is(status.tickSeconds());
        scrape.gauge("engine_standing_down", "1 while it cannot believe its data, and only undoes.")
                .is(status.standingDown() != null);
        scrape.gauge("engine_paused", "1 while an operator or the configuration has paused it.")
                .is(status.paused() != null);
    }

    private static void policies(List<PolicyStatus> policies, Scrape scrape) {
        Scrape.Family enforcing = scrape.gauge("policy_enforcing", "1 in enforce mode, 0 in observe mode.", "policy");
        Scrape.Family disabled = scrape.gauge("policy_disabled", "1 after it threw, hung or flooded.", "policy");
        Scrape.Family doubted =
                scrape.gauge("policy_standing_down", "1 while too much of the cluster looks guilty to it.", "policy");
        Scrape.Family findings = scrape.gauge("policy_open_findings", "Subjects on its ladder.", "policy");
        for (PolicyStatus policy : policies) {
            enforcing.is(policy.mode() == Mode.ENFORCE, policy.name());
            disabled.is(policy.disabled() != null, policy.name());
            doubted.is(policy.standingDown() != null, policy.name());
            findings.is(policy.openFindings(), policy.name());
        }
    }

    /** Each series begins at 0, since {@code increase()} misses a first event that creates its series. */
    private static void decisions(List<PolicyStatus> policies, Totals totals, Scrape scrape) {
        Map<Totals.Decided, Long> counts = new HashMap<>(totals.decisions());
        for (PolicyStatus policy : policies) {
            for (Action action : Action.values()) {
                if (action != Action.UNKNOWN) {
                    counts.putIfAbsent(new Totals.Decided(policy.name(), action, policy.mode()), 0L);
                }
            }
        }
        Scrape.Family decided =
                scrape.counter("engine_decisions_total", "Decisions published.", "policy", "action", "mode");
        counts.forEach((kind, count) -> decided.is(
                count, kind.policy(), kind.action().label(), kind.mode().label()));
    }
}
