package io.corewarden.engine.rails;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Mode;
import io.corewarden.engine.settings.RailSettings;
import io.corewarden.engine.state.Table;
import io.corewarden.engine.state.Times;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Limits how fast the engine acts, in one tick's light. Dry runs have budgets of their own: they show what
 * enforcing would do, and take nothing from it.
 */
public final class Budgets {

    /** A decision that still counts against a budget. */
    public record Spend(
            Instant time,
            Mode mode,
            boolean notice,
            @Nullable String user) {}

    private record PerMinute(Mode mode, boolean notice) {}

    private record PerUser(Mode mode, String user) {}

    private static final Duration MINUTE = Duration.ofMinutes(1);
    private static final Duration HOUR = Duration.ofHours(1);

    private final Table<Spend> spends;
    private final RailSettings limits;
    private final Instant now;
    private final Map<PerMinute, Integer> lastMinute = new HashMap<>();
    private final Map<PerUser, Integer> lastHour = new HashMap<>();

    public Budgets(Table<Spend> spends, RailSettings limits, Instant now) {
        this.spends = spends;
        this.limits = limits;
        this.now = now;
        spends.removeIf(spend -> !isWithin(spend, spend.notice() || spend.user() == null ? MINUTE : HOUR));
        spends.rows().forEach(this::count);
    }

    /** Charges the decision, or says which budget is spent. */
    public Optional<String> charge(Decision decision) {
        boolean notice = decision.action().onlyTells();
        // A loan does its subject a favour. Its victims' owners are protected by their guarantees instead.
        String user =
                decision.action() == Action.LEND ? null : decision.subject().user();
        Optional<String> spent = spentThisMinute(decision.mode(), notice);
        if (spent.isPresent()) {
            return spent;
        }
        if (!notice
                && user != null
                && lastHour.getOrDefault(new PerUser(decision.mode(), user), 0) >= limits.actionsPerUserPerHour()) {
            return Optional.of(
                    "the budget of " + limits.actionsPerUserPerHour() + " actions an hour for " + user + " is spent");
        }
        Spend spend = new Spend(now, decision.mode(), notice, user);
        spends.put(decision.id(), spend);
        count(spend);
        return Optional.empty();
    }

    /** Says so if the minute's budget for notices, or for actions, is spent. */
    Optional<String> spentThisMinute(Mode mode, boolean notice) {
        int perMinute = notice ? limits.noticesPerMinute() : limits.actionsPerMinute();
        if (lastMinute.getOrDefault(new PerMinute(mode, notice), 0) >= perMinute) {
            return Optional.of(
                    "the budget of " + perMinute + (notice ? " notices" : " actions") + " a minute is spent");
        }
        return Optional.empty();
    }

    private void count(Spend spend) {
        if (isWithin(spend, MINUTE)) {
            lastMinute.merge(new PerMinute(spend.mode(), spend.notice()), 1, Integer::sum);
        }
        if (!spend.notice() && spend.user() != null) {
            lastHour.merge(new PerUser(spend.mode(), spend.user()), 1, Integer::sum);
        }
    }

    private boolean isWithin(Spend spend, Duration period) {
        return spend.time().plus(period).isAfter(now) && !Times.isFromTheFuture(spend.time(), now);
    }
}
