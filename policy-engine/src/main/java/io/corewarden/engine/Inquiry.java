package io.corewarden.engine;

import io.corewarden.api.ClusterView;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.engine.Refusal.Rail;
import io.corewarden.engine.finding.Report;
import io.corewarden.engine.finding.Reports;
import io.corewarden.engine.guard.Guards;
import io.corewarden.engine.guard.Statement;
import io.corewarden.engine.ladder.Episode;
import io.corewarden.engine.loan.Lending;
import io.corewarden.engine.plugin.Fault;
import io.corewarden.engine.rails.Gate;
import io.corewarden.engine.settings.EngineSettings;
import io.corewarden.engine.settings.PolicySettings;
import io.corewarden.engine.state.Table;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Asks the policies of one tick what they find: ours on this thread, plugins and rules under guard. */
final class Inquiry {

    /** The scheduler bounds the jobs and nodes, but a policy could make up new names of these on every tick. */
    private static final int MAX_NAMED_SUBJECTS = 50_000;

    private final Guards guards;
    private final Table<Episode> episodes;
    private final Gate gate;
    private final Map<String, Statement> statements = new HashMap<>();
    private final Map<String, Long> nanos = new HashMap<>();

    Inquiry(Guards guards, Table<Episode> episodes, Gate gate) {
        this.episodes = episodes;
        this.guards = guards;
        this.gate = gate;
    }

    /** They run side by side against one deadline, and the engine changes nothing while it waits. */
    void askGuarded(
            EngineSettings settings,
            Function<PolicySettings, ClusterView> views,
            Function<PolicySettings, Lending> lendings) {
        long began = System.nanoTime();
        for (PolicySettings policy : settings.policies()) {
            guards.of(policy.name()).ifPresent(guard -> guard.begin(views.apply(policy)));
        }
        for (PolicySettings policy : settings.policies()) {
            guards.of(policy.name())
                    .ifPresent(guard -> guard.finish(began, settings.rails().pluginTimeout())
                            .ifPresent(statement -> flaw(policy, statement, lendings.apply(policy))
                                    .ifPresentOrElse(guard::disable, () -> statements.put(policy.name(), statement))));
        }
    }

    /** Asked before this tick decides any loan, so that no policy is blamed for what it could not see. */
    private Optional<Fault> flaw(PolicySettings policy, Statement statement, Lending lending) {
        try {
            lending.requireSound(statement.loans());
        } catch (IllegalArgumentException e) {
            return Optional.of(new Fault("it proposed a loan that cannot be made: " + e.getMessage()));
        }
        Stream<Subject> open = episodes.rows().stream()
                .filter(episode -> episode.policy().equals(policy.name()))
                .map(Episode::subject);
        long named = Stream.concat(open, statement.reports().all().stream().map(Report::subject))
                .filter(subject -> subject.nodeGroup() != null || (subject.job() == null && subject.node() == null))
                .map(Report::key)
                .distinct()
                .count();
        return named > MAX_NAMED_SUBJECTS
                ? Optional.of(new Fault("it has findings about more than " + MAX_NAMED_SUBJECTS + " users and groups"))
                : Optional.empty();
    }

    /** What a policy found, with its findings about loans dealt with. Empty if it failed, was late or is disabled. */
    Optional<Reports> ask(PolicySettings policy, ClusterView view, Lending lending, boolean forShares) {
        return policy.isGuarded() ? takeStatement(policy, lending) : askOurs(policy, view, lending, forShares);
    }

    double seconds(String policy) {
        return nanos.getOrDefault(policy, 0L) / 1e9;
    }

    private Optional<Reports> takeStatement(PolicySettings policy, Lending lending) {
        Statement statement = statements.get(policy.name());
        if (statement == null) {
            return Optional.empty();
        }
        nanos.put(policy.name(), statement.nanos());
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
            gate.refuse(policy.name(), Subject.NONE, Rail.POLICY_FAILED, "the policy failed with " + e);
            return Optional.empty();
        } finally {
            nanos.put(policy.name(), System.nanoTime() - began);
        }
    }
}
