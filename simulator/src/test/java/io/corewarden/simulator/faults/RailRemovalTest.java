package io.corewarden.simulator.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import io.corewarden.simulator.QuietServices;
import java.util.function.LongFunction;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The simulation can fail: with any one rail taken out, some seed breaks the very check that the rail is there for. */
class RailRemovalTest {

    @RegisterExtension
    static final QuietServices QUIET = new QuietServices(Level.OFF);

    private static final int MOST_SEEDS = 2_000;
    private static final Rewriting COPY = new Rewriting();

    @AfterEach
    void putTheRailBack() {
        Switchboard.remove(null);
    }

    @Test
    void everyRailIsStillWhereItIsCut() throws ClassNotFoundException {
        for (Cut cut : Switchboard.CUTS) {
            assertThat(COPY.finds(cut))
                    .as("%s exists; if it has moved, mend its entry in Rail", cut)
                    .isTrue();
        }
    }

    @ParameterizedTest
    @EnumSource(
            names = {
                "CROWDING_IS_AN_EXCUSE",
                "THE_PROMISED_TIME_PASSES",
                "LOANS_END",
                "REPEATS_ARE_RECOGNISED",
                "REPEATED_SAMPLES_ARE_DROPPED"
            })
    void theRemovalOfARailBehindEachPromiseIsCaught(Rail rail) throws ReflectiveOperationException {
        catchRemovalOf(rail);
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource("rails")
    void theRemovalOfEveryRailIsCaught(Rail rail) throws ReflectiveOperationException {
        catchRemovalOf(rail);
    }

    /** All, unless {@code -Drails=REGEX} picks some. */
    static Stream<Rail> rails() {
        return Stream.of(Rail.values()).filter(rail -> rail.name().matches(System.getProperty("rails", ".*")));
    }

    private static void catchRemovalOf(Rail rail) throws ReflectiveOperationException {
        LongFunction<?> verdicts = (LongFunction<?>)
                COPY.loadClass(Verdicts.class.getName()).getConstructor().newInstance();
        Switchboard.remove(rail);
        for (long seed = 0; seed < MOST_SEEDS; seed++) {
            String verdict = (String) verdicts.apply(seed);
            if (verdict.startsWith(rail.check + " ")) {
                Switchboard.remove(null);
                assertThat(verdicts.apply(seed))
                        .as("seed %d with the rail in place", seed)
                        .isEqualTo("");
                System.out.println("MEASURED without " + rail + ", seed " + seed + " fails " + verdict);
                return;
            }
        }
        fail("Without %s, none of %d seeds fails %s", rail, MOST_SEEDS, rail.check);
    }
}
