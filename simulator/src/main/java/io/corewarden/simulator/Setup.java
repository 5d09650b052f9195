package io.corewarden.simulator;

import io.corewarden.aggregator.AggregatorSettings;
import io.corewarden.executor.ExecutorSettings;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/**
 * How a {@link SimulatedCluster} runs, besides its policies.
 *
 * @param keepsEverything whether every record is kept, as an engine needs in order to restart; otherwise only
 *     decisions, outcomes and refusals are, so that days fit in memory
 */
public record Setup(Instant start, AggregatorSettings usage, ExecutorSettings executor, boolean keepsEverything) {

    static final Setup DEFAULTS =
            new Setup(SimulatedCluster.START, AggregatorSettings.DEFAULTS, ExecutorSettings.defaults(), true);

    public Setup {
        start = start.truncatedTo(ChronoUnit.SECONDS);
    }

    /** With the default timings, for a run of any length. */
    public static Setup from(Instant start) {
        return new Setup(start, DEFAULTS.usage, DEFAULTS.executor, false);
    }

    /** The agent's usual 5 s, or less where the windows are short. */
    Duration sampleInterval() {
        return Duration.ofSeconds(Math.max(1, Math.min(5, usage.window().toSeconds() / 3)));
    }
}
