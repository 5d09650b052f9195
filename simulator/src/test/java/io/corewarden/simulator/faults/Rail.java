package io.corewarden.simulator.faults;

import static io.corewarden.simulator.faults.Cut.assuming;
import static io.corewarden.simulator.faults.Cut.returning;
import static io.corewarden.simulator.faults.Cut.skipping;

import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Outcome;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Each rail, the cuts that remove it, and the check that must then fail. */
enum Rail {
    // The engine's.
    OBSERVING_POLICIES_DECIDE_DRY_RUNS(Check.MODE, returning("engine.settings.PolicySettings", "mode", Mode.ENFORCE)),
    PAUSE(Check.PAUSE, returning("engine.rails.Controls", "pause", Optional.empty())),
    EXEMPTIONS(Check.EXEMPTION, returning("engine.rails.Exemptions", "covering", Optional.empty())),
    EXEMPTIONS_END(Check.RECOVERY, assuming("engine.rails.Controls", "exemptions", "isAfter", true)),
    EXEMPT_JOBS_ARE_NO_PLUGINS_VICTIMS(Check.EXEMPTION, returning("engine.loan.Lending", "isExempt", false)),
    ACTIONS_PER_MINUTE(Check.BUDGET, returning("engine.settings.RailSettings", "actionsPerMinute", 1_000)),
    NOTICES_PER_MINUTE(Check.BUDGET, returning("engine.settings.RailSettings", "noticesPerMinute", 1_000)),
    ACTIONS_PER_USER(Check.BUDGET, returning("engine.settings.RailSettings", "actionsPerUserPerHour", 1_000)),
    STALE_LISTING(Check.FRESH_LISTING, assuming("engine.view.SchedulerState", "doubt", "isAfter", false)),
    FAILED_POLL(Check.FRESH_LISTING, assuming("engine.view.SchedulerState", "doubt", "failure", null)),
    PARTIAL_LISTING(
            Check.FRESH_LISTING,
            assuming("engine.view.SchedulerState", "doubt", "jobs", 0),
            assuming("engine.view.SchedulerState", "doubt", "nodes", 0),
            assuming("engine.view.SchedulerState", "doubt", "size", 0)),
    STALE_WINDOWS(Check.FRESH_WINDOW, skipping("engine.view.Measurements", "forgetStale")),
    POOR_COVERAGE(Check.FRESH_WINDOW, returning("engine.settings.RailSettings", "minCoverage", 0.0)),
    MASS_GUILT(Check.STAND_DOWN, returning("engine.rails.MassGuilt", "among", Optional.empty())),
    ONE_STEP_AT_A_TIME(Check.PENDING, assuming("engine.ladder.Ladder", "due", "isWaiting", false)),
    PENDING_UNTIL_A_LATER_POLL(Check.PENDING, returning("engine.view.SchedulerState", "polledAfter", true)),
    LOANS_COUNT_FROM_THEIR_DECISION(Check.PENDING, skipping("engine.loan.LoanBook", "add")),
    STATE_IS_COMMITTED(Check.BUDGET, skipping("engine.state.Table", "restore")),
    A_NOTICE_MUST_BE_DELIVERED(
            Check.WARNED, assuming("engine.ladder.Ladders", "settle", "status", Outcome.Status.APPLIED)),
    THE_PROMISED_TIME_PASSES(Check.WARNED, returning("engine.ladder.Ladder", "isDue", true)),
    ONLY_MEASURED_TIME_COUNTS(
            Check.WARNED, assuming("engine.ladder.Ladder", "isDue", "inBreachSince", Duration.ofDays(1))),
    NEW_TERMS_NEED_A_NEW_NOTICE(Check.WARNED, returning("engine.settings.PolicySettings", "ladder", "")),
    A_NEW_CONDITION_NEEDS_A_NEW_NOTICE(Check.WARNED, returning("engine.rules.RuleFactory", "fingerprintOf", "")),
    A_REQUEUED_JOB_STARTS_CLEAN(
            Check.WARNED,
            assuming("engine.finding.Report", "key", "run", null),
            returning("engine.Tick", "isGone", false)),
    CROWDING_IS_AN_EXCUSE(Check.INNOCENT, returning("engine.policies.Overuse", "crowding", Optional.empty())),
    HAZARDS_PROTECT_FROM_FAIR_SHARE(Check.HAZARD, returning("engine.view.JobView", "hazards", Set.of())),
    HAZARDS_PROTECT_FROM_PLUGINS(Check.HAZARD, returning("engine.loan.Lending", "isRiskyToStop", false)),
    FAILED_LOANS_REST(Check.BACK_OFF, returning("engine.loan.LoanBook", "nextTry", Instant.MIN)),
    PLUGIN_TIMEOUT(Check.PLUGINS, returning("engine.settings.RailSettings", "pluginTimeout", Duration.ofDays(1))),
    A_PLUGIN_THAT_THROWS_IS_DISABLED(Check.PLUGINS, assuming("engine.guard.Guard", "finish", "fault", null)),
    THE_ENGINE_UNDOES(Check.UNDOING, skipping("engine.ladder.Ladders", "close")),
    REFUSALS_ARE_RECORDED(Check.RECORDED, skipping("engine.rails.Refusals", "note")),
    DECISIONS_EXPIRE(Check.EXPIRY, returning("engine.settings.RailSettings", "expireAfter", Duration.ofDays(1))),

    // The executor's.
    DRY_RUNS_TOUCH_NOTHING(Check.MODE, assuming("executor.core.Rails", "stop", "mode", Mode.ENFORCE)),
    ALLOWED_ACTIONS(Check.ALLOWED, assuming("executor.core.Rails", "stop", "contains", true)),
    NOTHING_NEW_AFTER_A_FAILED_POLL(Check.ALLOWED, assuming("executor.core.Rails", "stop", "get", Optional.empty())),
    EXPIRY_IS_CHECKED(Check.EXPIRY, assuming("executor.core.Rails", "stop", "isAfter", false)),
    DECISIONS_FROM_THE_FUTURE(Check.EXPIRY, assuming("executor.core.Rails", "stop", "wasSetBack", false)),
    UNDOING_NEVER_EXPIRES(Check.UNDOING, assuming("executor.core.Rails", "stop", "undoes", false)),
    REPEATS_ARE_RECOGNISED(Check.ONE_OUTCOME, returning("executor.journal.Ledger", "knows", false)),
    THE_INTENT_IS_JOURNALLED(Check.JOURNALLED, skipping("executor.core.Attempts", "intend")),
    THE_JOURNAL_IS_READ_BACK(Check.ONE_OUTCOME, assuming("executor.journal.Ledger", "<init>", "read", List.of())),
    OPEN_INTENTS_ARE_FOLLOWED_UP(Check.ONE_OUTCOME, skipping("executor.core.Executor", "followUp")),
    THE_RUN_IS_THE_SAME(Check.SAME_RUN, returning("executor.core.JobStep", "isSameRun", true)),
    THE_VICTIMS_RUN_IS_THE_SAME(Check.SAME_RUN, assuming("executor.loan.Jobs", "standing", "equals", true)),
    THE_STATE_IS_READ_BACK(
            Check.TRUE_OUTCOME, new Cut("executor.core.ReadBack", "await", null, real -> sibling(real, "DONE"))),
    OTHERS_SUSPENSIONS_STAY(
            Check.ADMINS, new Cut("executor.scheduler.JobStatus", "suspension", null, Rail::takenForOurs)),
    OTHERS_HOLDS_STAY(Check.ADMINS, new Cut("executor.scheduler.JobStatus", "hold", null, Rail::takenForOurs)),
    SUSPENSIONS_END(Check.NOTHING_STAYS, returning("executor.core.Suspensions", "hasRunOut", false)),
    THE_LONGEST_SUSPENSION(
            Check.NOTHING_STAYS, returning("executor.ExecutorSettings", "maxSuspension", Duration.ofDays(1))),
    LOANS_END(Check.NOTHING_STAYS, skipping("executor.loan.HandBack", "offer")),
    THE_START_TIMEOUT(Check.NOTHING_STAYS, returning("executor.journal.Lending", "isTooLateToStart", false)),
    VICTIMS_WAIT_FOR_ROOM(Check.ROOM, assuming("executor.loan.HandBack", "offer", "hasRoomFor", true)),
    LATE_SUSPENSIONS_ARE_AWAITED(Check.NOTHING_STAYS, returning("executor.time.Doubt", "outlastsLook", false)),
    WAITS_OUTLAST_A_CLOCK_SET_BACK(
            Check.NOTHING_STAYS, assuming("executor.time.SteadyClock", "instant", "isBefore", false)),
    MARKS_ARE_SWEPT(Check.NOTHING_STAYS, skipping("executor.core.Sweeper", "tick")),
    LOANS_MARKS_ARE_SURVEYED(Check.NOTHING_STAYS, skipping("executor.loan.Survey", "adopt")),
    RESTORE_ENDS_SUSPENSIONS(Check.RESTORED, skipping("executor.core.Restorer", "settle")),

    // The aggregator's.
    REPEATED_SAMPLES_ARE_DROPPED(Check.USAGE, assuming("aggregator.node.SampleClock", "place", "equals", false)),
    A_REBOOT_IS_NO_REPEAT(Check.USAGE, assuming("aggregator.node.SampleClock", "place", "equals", true)),
    A_BACKLOG_LANDS_WHERE_IT_BELONGS(Check.USAGE, assuming("aggregator.node.SampleClock", "place", "getHeldMillis", 0)),
    A_CLOCK_THAT_IS_SET_IS_FOLLOWED(Check.RECOVERY, returning("aggregator.node.SampleClock", "hasJumped", false)),
    A_CLAIM_NEEDS_THE_OWNER(Check.USAGE, assuming("aggregator.node.Closing", "charge", "equals", true)),
    A_NEW_CLAIM_IS_PENDING(Check.USAGE, returning("aggregator.node.Closing", "isPending", false));

    final Check check;

    @SuppressWarnings("ImmutableEnumChecker") // The list cannot be changed, and the cuts have no state.
    final List<Cut> cuts;

    Rail(Check check, Cut... cuts) {
        this.check = check;
        this.cuts = List.of(cuts);
    }

    private static Object takenForOurs(Object restraint) {
        return restraint.toString().equals("THEIRS") ? sibling(restraint, "OURS") : restraint;
    }

    /** The rewritten classes have their own copies of the services' enums. */
    private static Object sibling(Object constant, String name) {
        return Arrays.stream(constant.getClass().getEnumConstants())
                .filter(other -> other.toString().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
