package io.corewarden.api;

import java.time.Instant;
import java.util.Optional;

/** A job that has not started. */
public interface WaitingJob extends Job {

    /** Empty where the scheduler does not tell. */
    Optional<Needs> needs();

    /**
     * Since when it has been as ready, or as unready, as it is now: its submission, or the poll that first showed
     * a hold or an obstacle come or go. It is never before the first poll that the engine knows.
     */
    Instant waitingSince();
}
