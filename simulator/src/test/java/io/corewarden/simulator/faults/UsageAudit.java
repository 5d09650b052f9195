package io.corewarden.simulator.faults;

import io.corewarden.bus.Topic;
import io.corewarden.bus.json.Json;
import io.corewarden.bus.proto.Claim;
import io.corewarden.bus.proto.NodeSample;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.bus.usage.UserUsage;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.simulator.faults.Broker.Stored;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What each job is charged, against what its samples brought to the broker. */
final class UsageAudit {

    /** Each published figure is rounded to a thousandth. */
    private static final double ROUNDING = 0.05;

    /** By how much a slow network can misplace a sample. */
    private static final long SLACK_MILLIS = 35_000;

    private record Reading(String node, long time, double cpus) {}

    private static final class Account {
        final List<Reading> readings = new ArrayList<>();
        final Set<String> grantedRuns = new HashSet<>();
        double sampled;
        double charged;
    }

    private final World world;
    private final Map<String, Account> accounts = new LinkedHashMap<>();
    private final Map<String, Instant> latestEnd = new HashMap<>();

    UsageAudit(World world) {
        this.world = world;
    }

    void reachedTheBroker(NodeSample sample, long taken) {
        for (Claim claim : sample.getClaimsList()) {
            TrueJob job = world.cluster.everyJob.get(claim.getJob());
            if (job != null && job.user.equals(claim.getUser())) {
                Account account = accountOf(job.id);
                account.sampled += claim.getUsedMicros() / 1e6;
                account.readings.add(
                        new Reading(sample.getNode(), taken, claim.getUsedMicros() / 1e3 / sample.getElapsedMillis()));
            }
        }
    }

    /** The aggregator has been told of the runs that this listing has on the node. */
    void granted(String node, Listing listing) {
        for (Job job : listing.jobs()) {
            if (job.run() != null
                    && job.run().placements().get(0).node().equals(node)
                    && !world.cluster.everyJob.get(job.id()).ending) {
                accountOf(job.id()).grantedRuns.add(job.run().id());
            }
        }
    }

    boolean wasGranted(TrueJob job, TrueJob.Run run) {
        return accountOf(job.id).grantedRuns.contains(run.id);
    }

    /** Whether the node's latest window is one that an engine with the right time would believe. */
    boolean isFresh(String node) {
        return Duration.between(latestEnd.getOrDefault(node, Instant.EPOCH), HostClock.right(world.now()))
                        .abs()
                        .toMillis()
                <= Site.STALE_MILLIS;
    }

    void published(NodeUsage window) {
        latestEnd.put(window.node(), window.end());
        long start = world.brokerClock.trueTimeOf(window.start()) - SLACK_MILLIS;
        long end = world.brokerClock.trueTimeOf(window.end()) + SLACK_MILLIS;
        for (NodeUsage.Run run : window.runs()) {
            Account account = accountOf(run.job());
            account.charged += run.cpuSeconds();
            if (account.charged > account.sampled + ROUNDING) {
                world.broken(
                        Check.USAGE,
                        "job " + run.job() + " is charged " + account.charged + " of " + account.sampled
                                + " CPU-seconds");
            }
            if (run.used() > 0
                    && !world.brokerClock.wasSetSince(0)
                    && !explains(account, window.node(), start, end, run.used())) {
                world.broken(
                        Check.USAGE,
                        "job " + run.job() + " used no " + run.used() + " CPUs on " + window.node() + " around "
                                + window.start());
            }
        }
    }

    /** Once every window is closed. What no poll showed is unattributed by design, so only a listed job must add up. */
    void balance() {
        Map<String, Double> byUser = new HashMap<>();
        accounts.forEach((id, account) -> {
            TrueJob job = world.cluster.everyJob.get(id);
            byUser.merge(job.user, account.charged, Double::sum);
            if (account.grantedRuns.size() == job.runs.size()
                    && !account.readings.isEmpty()
                    && !world.brokerClock.wasSetSince(account.readings.get(0).time() - World.STORM_MILLIS)
                    && account.charged < account.sampled - ROUNDING) {
                world.broken(
                        Check.USAGE,
                        "job " + id + " is charged only " + account.charged + " of " + account.sampled
                                + " CPU-seconds");
            }
        });
        for (Stored record : world.broker.read(Topic.USER_USAGE)) {
            UserUsage usage = Broker.surely(() -> Json.read(record.message(), UserUsage.class));
            byUser.merge(usage.user(), -usage.cpuSeconds(), Double::sum);
        }
        if (byUser.values().stream().anyMatch(difference -> Math.abs(difference) > ROUNDING)) {
            world.broken(Check.USAGE, "the users' roll-ups differ from the nodes' windows by " + byUser);
        }
    }

    private static boolean explains(Account account, String node, long start, long end, double cpus) {
        for (int index = account.readings.size() - 1; index >= 0; index--) {
            Reading reading = account.readings.get(index);
            if (reading.time() >= start
                    && reading.time() <= end
                    && reading.node().equals(node)
                    && reading.cpus() >= cpus - ROUNDING) {
                return true;
            }
        }
        return false;
    }

    private Account accountOf(String job) {
        return accounts.computeIfAbsent(job, id -> new Account());
    }
}
