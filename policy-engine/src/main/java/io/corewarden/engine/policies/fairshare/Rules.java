package io.corewarden.engine.policies.fairshare;

import io.corewarden.api.Hazard;
import io.corewarden.api.Settings;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * A site's settings.
 *
 * @param patience how long a job waits before it may borrow
 * @param accepted the hazards that do not protect a job
 * @param maxIdle the part of a node's CPUs that its loans may leave idle
 */
record Rules(
        Duration patience,
        Duration minRun,
        int maxSuspensions,
        Set<Hazard> accepted,
        double maxIdle,
        Memory memory,
        Duration startTimeout,
        Duration maxLoan,
        Overdue overdue,
        Shares shares,
        Pools pools) {

    /** Whether a borrower must fit in measured free memory. */
    enum Memory {
        MEASURED,
        IGNORE
    }

    /** What happens after {@code max-loan}. */
    enum Overdue {
        NOTIFY,
        RECALL
    }

    private static final List<Hazard> OPTIONAL = List.copyOf(EnumSet.complementOf(EnumSet.of(Hazard.UNSTOPPABLE)));

    static Rules read(Settings settings) {
        Duration month = Duration.ofDays(30);
        return new Rules(
                settings.duration("wait", Duration.ofSeconds(30), Duration.ZERO, month),
                settings.duration("min-run", Duration.ofMinutes(5), Duration.ZERO, month),
                settings.integer("max-suspensions", 3, 1, 1000),
                Set.copyOf(settings.choices("also-suspend", OPTIONAL, List.of())),
                settings.number("max-idle", 0.25, 0, 1),
                settings.choice("memory", List.of(Memory.values())).orElse(Memory.MEASURED),
                settings.duration(
                        "start-timeout", Duration.ofSeconds(90), Duration.ofSeconds(5), Duration.ofMinutes(5)),
                settings.duration("max-loan", Duration.ofHours(24), Duration.ofSeconds(1), Duration.ofDays(365)),
                settings.choice("after-max-loan", List.of(Overdue.values())).orElse(Overdue.NOTIFY),
                Shares.read(settings),
                Pools.read(settings.section("pools")));
    }
}
