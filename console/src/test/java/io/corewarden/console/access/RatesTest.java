package io.corewarden.console.access;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class RatesTest {

    /** The clock wraps round within each test, as System.nanoTime may. */
    private long nanos = Long.MAX_VALUE - 1;

    private final Rates rates = new Rates(() -> nanos);

    @Test
    void aBurstIsServedAndThenASteadyRate() {
        assertThat(served("alice", 5_000)).isEqualTo(Rates.MAX_BURST);

        pass(Duration.ofSeconds(2));
        assertThat(served("alice", 5_000)).isEqualTo(2 * Rates.MAX_PER_SECOND);
    }

    @Test
    void aLongRestEarnsNoMoreThanOneBurst() {
        served("alice", 5_000);
        pass(Duration.ofDays(1));

        assertThat(served("alice", 5_000)).isEqualTo(Rates.MAX_BURST);
    }

    @Test
    void oneCallersFloodTakesNothingFromAnother() {
        served("alice", 5_000);

        assertThat(served("bob", 5_000)).isEqualTo(Rates.MAX_BURST);
    }

    @Test
    void onlyTheLatestCallersAreRemembered() {
        served("alice", 5_000);
        for (int caller = 0; caller < Rates.MAX_CALLERS; caller++) {
            rates.count("from " + caller);
        }

        assertThat(served("alice", 1)).isOne();
    }

    private void pass(Duration time) {
        nanos += time.toNanos();
    }

    private int served(String who, int requests) {
        int served = 0;
        for (int request = 0; request < requests; request++) {
            try {
                rates.count(who);
                served++;
            } catch (Refusal refusal) {
                assertThat(refusal.problem().status()).isEqualTo(429);
            }
        }
        return served;
    }
}
