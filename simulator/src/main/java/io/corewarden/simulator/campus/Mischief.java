package io.corewarden.simulator.campus;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** What goes wrong while somebody watches: a few of each story at once, and then one after another. */
final class Mischief {

    private static final int AT_FIRST = 3;
    private static final Duration EVERY = Duration.ofSeconds(45);
    private static final Duration HOOK_AFTER = Duration.ofSeconds(15);

    /** Every other owner heeds the notice after this long. */
    private static final Duration HEEDED_AFTER = Duration.ofSeconds(150);

    private final Machines machines;
    private final People people;
    private final Random random;
    private @Nullable Instant began;
    private int rounds;
    private boolean hooked;

    Mischief(Machines machines, People people, Random random) {
        this.machines = machines;
        this.people = people;
        this.random = random;
    }

    void stir(Instant now) {
        if (began == null) {
            began = now;
        }
        Duration age = Duration.between(began, now);
        if (!hooked && age.compareTo(HOOK_AFTER) >= 0) {
            machines.enableHook();
            hooked = true;
        }
        // After a laptop's sleep, what was missed is not made up for.
        int due = AT_FIRST + (int) age.dividedBy(EVERY);
        for (rounds = Math.max(rounds, due - AT_FIRST); rounds < due; rounds++) {
            people.submitStarved();
            List<Task> candidates = people.settledTasks();
            if (!candidates.isEmpty()) {
                candidates.get(random.nextInt(candidates.size())).greedyUntil =
                        rounds % 2 == 0 ? Instant.MAX : now.plus(HEEDED_AFTER);
            }
        }
    }
}
