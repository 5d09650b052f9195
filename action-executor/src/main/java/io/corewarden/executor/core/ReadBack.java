package io.corewarden.executor.core;

import io.corewarden.executor.core.Step.Progress;
import io.corewarden.executor.scheduler.SchedulerException;
import java.time.Duration;

/** Looks for a command's effect a few times over about three seconds, since schedulers act a moment after they answer. */
record ReadBack(Sleeper sleeper) {

    private static final Duration FIRST_PAUSE = Duration.ofMillis(200);
    private static final int PAUSES = 4;

    @FunctionalInterface
    interface Look {
        Progress look() throws SchedulerException;
    }

    Progress await(Look state) throws SchedulerException {
        Progress progress = state.look();
        for (int i = 0; i < PAUSES && (progress == Progress.NOT_DONE || progress == Progress.UNDER_WAY); i++) {
            sleeper.sleep(FIRST_PAUSE.multipliedBy(1L << i));
            progress = state.look();
        }
        return progress;
    }
}
