package io.corewarden.engine;

import io.corewarden.bus.Message;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.engine.EngineStatus;
import io.corewarden.bus.engine.OpenFinding;
import io.corewarden.bus.share.PoolShares;
import io.corewarden.engine.finding.Report;
import io.corewarden.engine.ladder.BreachClock;
import io.corewarden.engine.ladder.Episode;
import io.corewarden.engine.ladder.Progress;
import io.corewarden.engine.settings.EngineSettings;
import io.corewarden.engine.settings.Step;
import io.corewarden.engine.state.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the engine tells others of itself. News goes out at once; figures that always change, only now and then. */
final class Bulletin {

    private static final Duration REFRESH = Duration.ofSeconds(15);

    private final Table<OpenFinding> findings = new Table<>(OpenFinding.TABLE, OpenFinding.class);

    /** The reasons given since a finding was last written. */
    private final Map<String, String> reasons = new HashMap<>();

    private final Map<String, PoolShares> pools = new HashMap<>();
    private final List<Message> shares = new ArrayList<>();
    private Instant sharesAsked = Instant.EPOCH;
    private @Nullable EngineStatus written;

    /** Whether the policies are to be asked for the pools' shares in this tick, which costs them something. */
    boolean asksForShares(Instant now) {
        boolean due = Duration.between(sharesAsked, now).abs().compareTo(PoolShares.SHORTEST_GAP) >= 0;
        if (due) {
            sharesAsked = now;
            // What is forgotten is written again, changed or not.
            pools.values()
                    .removeIf(pool -> Duration.between(pool.time(), now)
                                    .abs()
                                    .plus(PoolShares.SHORTEST_GAP)
                                    .compareTo(PoolShares.LONGEST_GAP)
                            > 0);
        }
        return due;
    }

    void heard(PoolShares pool) {
        PoolShares last = pools.get(pool.pool());
        if (last == null || last.capacity() != pool.capacity() || !last.owners().equals(pool.owners())) {
            pools.put(pool.pool(), pool);
            shares.add(pool.toMessage());
        }
    }

    void restore(Message message) throws UnreadableRecordException {
        findings.restore(message);
    }

    void drainTo(List<Message> out) {
        findings.drainTo(out);
        out.addAll(shares);
        shares.clear();
    }

    void heard(String policy, Report report) {
        reasons.put(policy + "/" + Report.key(report.subject()), report.reason());
    }

    /** Makes the open findings match the episodes. */
    void follow(List<Episode> episodes, EngineSettings settings, Instant now) {
        Map<String, List<String>> ladders = new HashMap<>();
        settings.policies()
                .forEach(policy -> ladders.put(
                        policy.name(),
                        policy.steps().stream().map(Step::describe).toList()));
        Set<String> open = new HashSet<>();
        for (Episode episode : episodes) {
            String key = episode.policy() + "/" + Report.key(episode.subject());
            OpenFinding last = findings.get(key).orElse(null);
            String reason = reasons.getOrDefault(key, last == null ? "" : last.reason());
            OpenFinding fresh = finding(episode, reason, ladders.getOrDefault(episode.policy(), List.of()), now);
            if (last == null || !news(last).equals(news(fresh)) || isOutdated(last, fresh)) {
                findings.put(key, fresh);
            }
            open.add(key);
        }
        reasons.keySet().retainAll(open);
        findings.removeIf(finding -> !open.contains(finding.policy() + "/" + Report.key(finding.subject())));
    }

    /** The status as a record, if it is due to be written. */
    Optional<Message> due(EngineStatus status) {
        if (written != null
                && news(written).equals(news(status))
                && Duration.between(written.time(), status.time()).abs().compareTo(EngineStatus.EVERY) < 0) {
            return Optional.empty();
        }
        written = status;
        return Optional.of(status.toMessage());
    }

    private static OpenFinding finding(Episode episode, String reason, List<String> steps, Instant now) {
        Progress.Pending pending = episode.progress().pending();
        BreachClock.Warning warning = episode.clock().warning();
        Instant suspendedUntil = episode.marks().suspendedUntil();
        return new OpenFinding(
                now,
                episode.policy(),
                episode.mode(),
                episode.subject(),
                episode.charge().code(),
                reason,
                episode.began(),
                episode.clock().inBreach().toSeconds(),
                !episode.clock().clear().isZero(),
                steps,
                episode.progress().step(),
                pending == null ? null : pending.action(),
                warning == null ? null : warning.delivered(),
                episode.marks().held(),
                suspendedUntil != null && suspendedUntil.isAfter(now) ? suspendedUntil : null);
    }

    private static boolean isOutdated(OpenFinding last, OpenFinding fresh) {
        return !fresh.time().isBefore(last.time().plus(REFRESH))
                && (last.secondsInBreach() != fresh.secondsInBreach()
                        || !last.reason().equals(fresh.reason()));
    }

    private static List<@Nullable Object> news(OpenFinding finding) {
        return Arrays.asList(
                finding.began(),
                finding.code(),
                finding.behaving(),
                finding.stepsTaken(),
                finding.pending(),
                finding.warned(),
                finding.held(),
                finding.suspendedUntil());
    }

    private static List<@Nullable Object> news(EngineStatus status) {
        List<@Nullable Object> news =
                new ArrayList<>(Arrays.asList(status.standingDown(), status.paused(), status.configuredExemptions()));
        for (EngineStatus.PolicyStatus policy : status.policies()) {
            news.add(Arrays.asList(
                    policy.name(), policy.mode(), policy.ladder(), policy.disabled(), policy.standingDown() != null));
        }
        return news;
    }
}
