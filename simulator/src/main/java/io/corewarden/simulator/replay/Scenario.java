package io.corewarden.simulator.replay;

import io.corewarden.aggregator.AggregatorSettings;
import io.corewarden.api.PolicyFactory;
import io.corewarden.api.Settings;
import io.corewarden.bus.control.Exemption;
import io.corewarden.bus.decision.Mode;
import io.corewarden.engine.policies.fairshare.FairShareFactory;
import io.corewarden.engine.settings.EngineSettings;
import io.corewarden.engine.settings.PolicySettings;
import io.corewarden.engine.settings.RailSettings;
import io.corewarden.engine.settings.SettingsFile;
import io.corewarden.executor.ExecutorSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The cluster to replay on, and the site's settings.
 *
 * @param site the root of a configuration that has been checked
 * @param written its policies, rules and plugins, loaded
 * @param halfLife the age at which use counts half
 */
public record Scenario(
        int hosts, int cpusPerHost, Settings site, EngineSettings written, Duration pollInterval, Duration halfLife) {

    public static final int MAX_HOSTS = 10_000;
    public static final int MAX_CPUS_PER_HOST = 4_096;

    private static final PolicyFactory FAIR_SHARE = new FairShareFactory();
    private static final Duration FOR_EVER = Duration.ofDays(1_000_000);

    /** With the default settings. */
    public static Scenario of(int hosts, int cpusPerHost) {
        return of(hosts, cpusPerHost, "");
    }

    static Scenario of(int hosts, int cpusPerHost, String yaml) {
        Settings site = SettingsFile.parse("the scenario", yaml).root();
        return new Scenario(
                hosts,
                cpusPerHost,
                site,
                EngineSettings.read(site),
                ExecutorSettings.defaults().pollInterval(),
                AggregatorSettings.DEFAULTS.halfLife());
    }

    public int capacity() {
        return hosts * cpusPerHost;
    }

    /** A sentence for each setting that does not mean here what it means on the cluster. */
    public List<String> remarks() {
        List<String> remarks = new ArrayList<>();
        if (!fairShare().section("pools").keys().isEmpty()) {
            remarks.add("the pools are ignored, since all simulated hosts are alike. Replay each pool by itself.");
        }
        if (site.has("exemptions")) {
            remarks.add("exemptions of users and groups hold throughout, whatever their dates; others are ignored.");
        }
        if (!ownPolicies().isEmpty()) {
            remarks.add("also enforcing "
                    + ownPolicies().stream().map(PolicySettings::name).collect(Collectors.joining(", "))
                    + ". A history has no measurements, so whatever rests on them finds nothing: try that with"
                    + " test-policy.");
        }
        return remarks;
    }

    /** The site's rules and plugins. */
    List<PolicySettings> ownPolicies() {
        return written.policies().stream().filter(PolicySettings::isGuarded).toList();
    }

    Settings fairShare() {
        return site.section("policies").section(FAIR_SHARE.name());
    }

    /** Fair share and the site's own policies, enforced and not paused. The model's data cannot go stale. */
    EngineSettings engine() {
        RailSettings rails = written.rails();
        List<PolicySettings> policies = new ArrayList<>();
        policies.add(new PolicySettings(
                FAIR_SHARE.name(), FAIR_SHARE.create(fairShare()), Mode.ENFORCE, List.of(), Duration.ZERO));
        ownPolicies().forEach(policy -> policies.add(policy.enforced()));
        return new EngineSettings(
                policies,
                new RailSettings(
                        false,
                        FOR_EVER,
                        rails.minCoverage(),
                        rails.expireAfter(),
                        rails.noticesPerMinute(),
                        rails.actionsPerMinute(),
                        rails.actionsPerUserPerHour(),
                        rails.standDownFraction(),
                        rails.standDownCount(),
                        rails.pluginTimeout()),
                written.exemptions().stream()
                        .filter(one -> one.scope() == Exemption.Scope.USER || one.scope() == Exemption.Scope.GROUP)
                        .map(Scenario::throughout)
                        .toList());
    }

    private static Exemption throughout(Exemption one) {
        return new Exemption(
                one.scope(), one.name(), one.policy(), Instant.EPOCH.plus(FOR_EVER), one.by(), one.reason());
    }
}
