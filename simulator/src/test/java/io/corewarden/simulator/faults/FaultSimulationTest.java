package io.corewarden.simulator.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Outcome.Status;
import io.corewarden.executor.journal.Lending.Stage;
import io.corewarden.simulator.QuietServices;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.logging.Level;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.RegisterExtension;

class FaultSimulationTest {

    @RegisterExtension
    static final QuietServices QUIET = new QuietServices(Level.OFF);

    @Test
    void thePromisesHoldForAFewHundredSeeds() {
        play(0, 300);
    }

    @Test
    @Tag("slow")
    void thePromisesHoldForTenThousandSeeds() {
        play(Long.getLong("first-seed", 0), Integer.getInteger("seeds", 10_000));
    }

    @Test
    void aSeedAlwaysTellsTheSameStoryAndAnotherSeedAnother() {
        List<Story> stories = LongStream.range(0, 10).mapToObj(World::play).toList();

        for (Story story : stories) {
            assertThat(World.play(story.seed())).isEqualTo(story);
        }
        List<String> traces = stories.stream().map(Story::trace).toList();
        assertThat(traces).doesNotHaveDuplicates();
        System.out.println("MEASURED the traces of ten seeds hash to " + Integer.toHexString(traces.hashCode()));
    }

    @Test
    @EnabledIfSystemProperty(named = "seed", matches = "-?\\d+", disabledReason = "-Dseed=N names the seed to replay")
    void oneSeedIsReplayed() {
        Story story = World.play(Long.getLong("seed"));

        System.out.println(story.trace());
        assertThat(story.breach()).as(story.verdict()).isEmpty();
    }

    private static void play(long first, int seeds) {
        long began = System.nanoTime();
        Map<String, Integer> reached = new TreeMap<>();
        List<String> failures = new ArrayList<>();
        long[] recoveries = new long[seeds];
        for (int index = 0; index < seeds; index++) {
            Story story = World.play(first + index);
            story.reached().forEach((what, times) -> reached.merge(what, times, Integer::sum));
            recoveries[index] = story.recoveryMillis() / 1000;
            if (story.breach().isPresent()) {
                // At once, since a long run may be cut short.
                System.out.println(story.verdict());
                failures.add(failures.isEmpty() ? story.report() + "\n" : story.verdict());
            }
        }
        if (!failures.isEmpty()) {
            fail(failures.size() + " of " + seeds + " seeds fail. "
                    + String.join("\n", failures.subList(0, Math.min(failures.size(), 50))));
        }
        assertThat(reached.keySet()).as("what the seeds reach").containsAll(allThatMustComeUp());

        Arrays.sort(recoveries);
        System.out.printf(
                "MEASURED %d seeds in %.1f s survive %d faults; all is well again after %d s at the median, %d s at the 99th percentile and %d s at most%n",
                seeds,
                (System.nanoTime() - began) / 1e9,
                Arrays.stream(Fault.values())
                        .mapToLong(fault -> reached.get(fault.name()))
                        .sum(),
                recoveries[seeds / 2],
                recoveries[seeds * 99 / 100],
                recoveries[seeds - 1]);
        System.out.println("MEASURED they reach " + reached);
    }

    private static List<String> allThatMustComeUp() {
        List<String> all = new ArrayList<>(List.of("restore"));
        EnumSet.allOf(Fault.class).forEach(fault -> all.add(fault.name()));
        EnumSet.complementOf(EnumSet.of(Action.UNKNOWN)).forEach(action -> all.add("applied " + action.label()));
        EnumSet.complementOf(EnumSet.of(Status.UNKNOWN)).forEach(status -> all.add(status.label()));
        EnumSet.allOf(Stage.class).forEach(stage -> all.addAll(List.of("stage " + stage, "crash in " + stage)));
        return all;
    }
}
