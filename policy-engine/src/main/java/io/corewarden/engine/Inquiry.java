package io.corewarden.engine;

import io.corewarden.api.ClusterView;
import io.corewarden.bus.engine.Refusal.Rail;
import io.corewarden.engine.finding.Reports;
import io.corewarden.engine.guard.Guard;
import io.corewarden.engine.guard.Guards;
import io.corewarden.engine.guard.Statement;
import io.corewarden.engine.loan.Lending;
import io.corewarden.engine.plugin.Fault;
import io.corewarden.engine.rails.Gate;
import io.corewarden.engine.rails.Refusals;
import io.corewarden.engine.settings.EngineSettings;
import io.corewarden.engine.settings.PolicySettings;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Asks the policies of one tick what they find: ours on this thread, plugins and rules under guard. */
final class Inquiry {

    private final Guards guards;
    private final Gate gate;
    private final Map<String, Statement> statements = new HashMap<>();
    private final Map<String, Long> nanos = new HashMap<>();

    Inquiry(Guards guards, Gate gate) {
        this.guards = guards;
        this.gate = gate;
    }

    /** They run side by side against one deadline, and the engine changes nothing while it waits. */
    void askGuarded(EngineSettings settings, Function<PolicySettings, ClusterView> views) {
        long began = System.nanoTime();
        for (PolicySettings policy : settings.policies()) {
            guards.of(policy.name()).ifPresent(guard -> guard.begin(views.apply(policy)));
        }
        for (PolicySettings policy : settings.policies()) {
            guards.of(policy.name())
                    .flatMap(guard -> guard.finish(began, settings.rails().pluginTimeout()))
                    .ifPresent(statement -> statements.put(policy.name(), statement));
        }
    }

    /** What a policy found, with its findings about loans dealt with. Empty if it failed, was late or is disabled. */
    Optional<Reports> ask(PolicySettings policy, ClusterView view, Lending lending, boolean forShares) {
        Optional<Guard> guard = guards.of(policy.name());
        return guard.isPresent()
                ? takeStatement(policy, guard.get(), lending)
                : askOurs(policy, view, lending, forShares);
    }

    double seconds(String policy) {
        return nanos.getOrDefault(policy, 0L) / 1e9;
    }

    private Optional<Reports> takeStatement(PolicySettings policy, Guard guard, Lending lending) {
        Statement statement = statements.get(policy.name());
        if (statement == null) {
            return Optional.empty();
        }
        nanos.put(policy.name(), statement.nanos());
        try {
            lending.requireSound(statement.loans());
        } catch (IllegalArgumentException e) {
            guard.disable(new Fault("it proposed a loan that cannot be made: " + e.getMessage()));
            return Optional.empty();
        }
        statement.errands().forEach(errand -> errand.accept(lending));
        return Optional.of(statement.reports());
    }

    private Optional<Reports> askOurs(PolicySettings policy, ClusterView view, Lending lending, boolean forShares) {
        long began = System.nanoTime();
        Reports reports = new Reports(lending);
        if (forShares) {
            reports.askForShares(gate.now());
        }
        try {
            policy.policy().evaluate(view, reports);
            return Optional.of(reports);
        } catch (RuntimeException e) {
            gate.refuse(policy.name(), Refusals.CLUSTER, Rail.POLICY_FAILED, "the policy failed with " + e);
            return Optional.empty();
        } finally {
            nanos.put(policy.name(), System.nanoTime() - began);
        }
    }
}
