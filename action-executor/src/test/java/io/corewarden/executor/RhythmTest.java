package io.corewarden.executor;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RhythmTest {

    private final Rhythm rhythm = new Rhythm(ofSeconds(10));

    @Test
    void aSchedulerThatIsAlwaysSlowIsAskedLessOften() {
        rhythm.after(true, ofSeconds(5));

        assertThat(rhythm.after(true, ofSeconds(4)).pause()).isEqualTo(ofSeconds(36));
    }

    @Test
    void onePollThatHungDoesNotDelayTheNext() {
        rhythm.after(true, ofMillis(50));

        assertThat(rhythm.after(true, ofSeconds(19)).pause()).isEqualTo(ofSeconds(10));
    }

    @Test
    void aSchedulerThatDoesNotAnswerGetsARestButIsNoticedSoonAfterItWakes() {
        assertThat(rhythm.after(false, ofMillis(5)).pause()).isEqualTo(ofSeconds(10));
        assertThat(rhythm.after(false, ofSeconds(120)).pause()).isEqualTo(ofSeconds(15));
    }
}
