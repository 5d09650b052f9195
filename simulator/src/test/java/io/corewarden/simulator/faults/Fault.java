package io.corewarden.simulator.faults;

/** What can go wrong. A chance is per step of about five seconds, unless the group says otherwise. */
enum Fault {
    // At each call of the scheduler and around each write to the journal; and once more between a command's parts.
    EXECUTOR_CRASHES(0.002),
    EXECUTOR_CRASHES_IN_A_COMMAND(0.045),
    // At each crash of the executor.
    JOURNAL_IS_LOST(0.3),
    // Before and after each commit, and after each record.
    ENGINE_CRASHES(0.012),
    AGGREGATOR_CRASHES(0.006),
    DISK_IS_FULL(0.012, 240),

    DECISIONS_COME_AGAIN(0.03),
    SAMPLES_COME_AGAIN(0.03),
    WRITE_IS_CUT_SHORT(0.04),
    LISTED_JOB_IS_LOST(0.03),
    BUS_IS_AWAY(0.006, 180),
    DECISIONS_ARE_DELAYED(0.025, 100),
    OUTCOMES_ARE_DELAYED(0.012, 90),
    LISTING_IS_DELAYED(0.012, 120),
    USAGE_IS_DELAYED(0.012, 120),
    SAMPLE_IS_DELAYED(0.02),

    // For each node.
    NODE_IS_SILENT(0.012),
    NODE_IS_CUT_OFF(0.006),
    NODE_REBOOTS(0.003),
    NODE_VANISHES(0.003),
    NODE_SHRINKS(0.01),
    NODE_CLOCK_IS_WRONG(0.01),

    ENGINE_CLOCK_IS_WRONG(0.005, 120),
    EXECUTOR_CLOCK_IS_WRONG(0.008, 180),
    BROKER_CLOCK_IS_WRONG(0.005, 120),
    SCHEDULER_CLOCK_IS_WRONG(0.005, 300),
    /** All four at once, as on a small site's one machine. */
    HEAD_CLOCK_IS_WRONG(0.008, 360),

    CONTROLLER_IS_DOWN(0.01, 150),
    NOTICES_ARE_REFUSED(0.012, 200),
    // At each call.
    QUERY_HANGS(0.012),
    QUERY_FAILS(0.025),
    COMMAND_HANGS(0.06),
    COMMAND_FAILS(0.1),
    COMMAND_FALSELY_SUCCEEDS(0.1),
    COMMAND_FALSELY_FAILS(0.1),
    COMMAND_TAKES_EFFECT_LATE(0.15),

    OWNER_CANCELS(0.04),
    OWNER_REQUEUES(0.06),
    OWNER_RESUMES(0.02),
    /** Sets its processes going behind the scheduler's back. */
    OWNER_WAKES(0.06),
    OWNER_CHANGES_WORK(0.06),
    STRAY_CROWDS_A_NODE(0.012),
    STRAY_CLAIMS_A_JOB(0.012),
    EVERYBODY_OVERUSES(0.01),

    ADMIN_SUSPENDS(0.04),
    ADMIN_RESUMES(0.05),
    ADMIN_HOLDS(0.04),
    ADMIN_RELEASES(0.04),
    ADMIN_DRAINS(0.006),
    ADMIN_LIFTS_A_FENCE(0.03),
    ADMIN_PAUSES(0.012, 120),
    ADMIN_EXEMPTS(0.04),
    ADMIN_RECALLS(0.1),
    ADMIN_RECONFIGURES(0.03),
    PLUGIN_THROWS(0.04);

    final double chance;

    /** Zero for what happens in a moment. */
    final int longestSeconds;

    Fault(double chance) {
        this(chance, 0);
    }

    Fault(double chance, int longestSeconds) {
        this.chance = chance;
        this.longestSeconds = longestSeconds;
    }
}
