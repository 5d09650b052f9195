package io.corewarden.simulator.faults;

import io.corewarden.api.PolicyFactory;
import io.corewarden.bus.decision.Action;
import io.corewarden.engine.policies.OveruseFactory;
import io.corewarden.engine.policies.capacity.CapacityFactory;
import io.corewarden.engine.policies.fairshare.FairShareFactory;
import io.corewarden.engine.settings.EngineSettings;
import io.corewarden.engine.settings.SettingsFile;
import io.corewarden.simulator.Guarding;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * A configuration, in the terms in which the audits know it. Its times are short, so that much happens in minutes.
 *
 * @param tight whether the budgets are soon spent
 * @param ruleCpus the rule finds jobs that have at least this many
 */
record Site(
        List<Rung> ladder,
        boolean enforcesOveruse,
        boolean enforcesShares,
        boolean recalls,
        boolean tight,
        Extra extra,
        int ruleCpus) {

    static final long STALE_MILLIS = 45_000;
    static final long EXPIRY_MILLIS = 60_000;
    static final long START_TIMEOUT_MILLIS = 40_000;
    static final double MIN_COVERAGE = 0.8;
    static final int STAND_DOWN_COUNT = 4;
    static final double STAND_DOWN_FRACTION = 0.3;
    static final String OVERUSE = "overuse";
    static final String RULE = "wide";

    private static final Map<Site, EngineSettings> READ = new ConcurrentHashMap<>();

    private static final List<Extra> EXTRAS = List.of(
            Extra.CAPACITY, Extra.CAPACITY, Extra.RULE, Extra.RULE, Extra.PLUGIN, Extra.PLUGIN, Extra.HUNG_PLUGIN);
    private static final List<Rung> RULE_LADDER = List.of(new Rung(10, Action.NOTIFY), new Rung(100, Action.REQUEUE));

    private static final List<List<Rung>> LADDERS = List.of(
            List.of(new Rung(30, Action.NOTIFY), new Rung(90, Action.TERMINATE)),
            List.of(new Rung(15, Action.NOTIFY), new Rung(45, Action.SUSPEND, 60), new Rung(90, Action.TERMINATE)),
            List.of(new Rung(15, Action.NOTIFY), new Rung(30, Action.HOLD), new Rung(120, Action.REQUEUE)),
            List.of(new Rung(15, Action.NOTIFY), new Rung(30, Action.SUSPEND, 600)),
            List.of(
                    new Rung(15, Action.NOTIFY),
                    new Rung(30, Action.SUSPEND, 20),
                    new Rung(30, Action.SUSPEND, 40),
                    new Rung(90, Action.REQUEUE)),
            List.of(
                    new Rung(30, Action.NOTIFY),
                    new Rung(60, Action.DRAIN_NODE),
                    new Rung(60, Action.HOLD),
                    new Rung(60, Action.TERMINATE)));

    /** A third policy. */
    enum Extra {
        NONE,
        CAPACITY,
        RULE,
        PLUGIN,
        HUNG_PLUGIN
    }

    record Rung(int afterSeconds, Action action, int forSeconds) {

        Rung(int afterSeconds, Action action) {
            this(afterSeconds, action, 0);
        }

        @Override
        public String toString() {
            return "{after: " + afterSeconds + "s, do: " + action.label()
                    + (forSeconds == 0 ? "}" : ", for: " + forSeconds + "s}");
        }
    }

    static Site drawnIn(World world) {
        return new Site(
                world.oneOf(LADDERS),
                world.chance(0.85),
                world.chance(0.85),
                world.chance(0.4),
                world.chance(0.2),
                world.chance(0.6) ? Extra.NONE : world.oneOf(EXTRAS),
                2);
    }

    Site changedIn(World world) {
        return new Site(
                world.chance(0.3) ? world.oneOf(LADDERS) : ladder,
                world.chance(0.75),
                world.chance(0.75),
                recalls,
                tight,
                extra,
                extra == Extra.RULE ? 3 - ruleCpus : ruleCpus);
    }

    Site enforcing() {
        return new Site(ladder, true, true, recalls, false, Extra.NONE, 2);
    }

    boolean enforces(String policy) {
        return switch (policy) {
            case OVERUSE -> enforcesOveruse;
            case "fair-share" -> enforcesShares;
            default -> true;
        };
    }

    /** What a notice of this policy warns of. One given on other terms is no warning. */
    String termsOf(String policy) {
        return policy.equals(RULE) ? "cpus " + ruleCpus : ladder.toString();
    }

    /** The least time from the notice to this step. */
    long promisedMillis(String policy, Action action) {
        List<Rung> rungs = policy.equals(RULE) ? RULE_LADDER : ladder;
        return rungs.stream()
                .filter(rung -> rung.action() == action)
                .mapToLong(rung -> (rung.afterSeconds() - rungs.get(0).afterSeconds()) * 1000L)
                .min()
                .orElse(Long.MAX_VALUE);
    }

    int actionsPerMinute() {
        return tight ? 2 : 10;
    }

    int noticesPerMinute() {
        return tight ? 3 : 100;
    }

    int actionsPerUserPerHour() {
        return tight ? 3 : 20;
    }

    EngineSettings settings() {
        return READ.computeIfAbsent(this, site -> {
            List<PolicyFactory> factories = switch (extra) {
                case CAPACITY -> List.of(new OveruseFactory(), new FairShareFactory(), new CapacityFactory());
                case PLUGIN -> List.of(new OveruseFactory(), new FairShareFactory(), new RecklessPlugin());
                case HUNG_PLUGIN -> List.of(new OveruseFactory(), new FairShareFactory(), new HungPlugin());
                case NONE, RULE -> List.of(new OveruseFactory(), new FairShareFactory());
            };
            SettingsFile file = SettingsFile.parse("corewarden.yaml", yaml());
            EngineSettings read = EngineSettings.read(file.root(), factories);
            file.rejectUnknownKeys();
            return extra == Extra.HUNG_PLUGIN ? read.withPluginTimeout(HungPlugin.TIMEOUT) : Guarding.patient(read);
        });
    }

    private String yaml() {
        String third = switch (extra) {
            case NONE -> "";
            case CAPACITY ->
                "  capacity: {mode: enforce, repair: true, settle: 15s, steps: [{after: 10s, do: notify}]}";
            case PLUGIN -> "  " + RecklessPlugin.NAME + ": {mode: enforce}";
            case HUNG_PLUGIN -> "  " + HungPlugin.NAME + ": {mode: enforce, steps: [{after: 0s, do: notify}]}";
            case RULE ->
                "rules: {" + RULE + ": {mode: enforce, when: job.cpus >= " + ruleCpus
                        + " && job.id.size() == 1 && job.id < '5'," + " message: Not this size., steps: " + RULE_LADDER
                        + "}}";
        };
        return """
                rails:
                  stale-after: %dms
                  expire-after: %dms
                  min-coverage: %s
                  stand-down-count: %d
                  stand-down-fraction: %s
                  actions-per-minute: %d
                  notices-per-minute: %d
                  actions-per-user-per-hour: %d
                policies:
                  overuse: {mode: %s, clear-after: 30s, steps: %s}
                  fair-share:
                    mode: %s
                    wait: 10s
                    min-run: 20s
                    start-timeout: %dms
                    max-loan: 1m
                    after-max-loan: %s
                    pools: {spare: {nodes: [%s]}}
                %s
                """.formatted(
                        STALE_MILLIS,
                        EXPIRY_MILLIS,
                        MIN_COVERAGE,
                        STAND_DOWN_COUNT,
                        STAND_DOWN_FRACTION,
                        actionsPerMinute(),
                        noticesPerMinute(),
                        actionsPerUserPerHour(),
                        enforcesOveruse ? "enforce" : "observe",
                        ladder.stream().map(Rung::toString).collect(Collectors.joining(", ", "[", "]")),
                        enforcesShares ? "enforce" : "observe",
                        START_TIMEOUT_MILLIS,
                        recalls ? "recall" : "notify",
                        Recovery.SPARE,
                        third);
    }
}
