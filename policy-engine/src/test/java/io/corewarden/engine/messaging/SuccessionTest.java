package io.corewarden.engine.messaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SuccessionTest {

    private final Succession first = new Succession("first");
    private final Succession second = new Succession("second");
    private final List<Succession> both = List.of(first, second);

    @Test
    void theNewerEngineGoesOnWhateverTheOlderWroteBefore() {
        takesOver("first");
        commits("first", 0);
        takesOver("second");

        assertThat(first.isReplaced()).isTrue();
        assertThat(second.isReplaced()).isFalse();
    }

    @Test
    void whenTwoFenceEachOtherAsTheBrokerComesBackOneOfThemGoesOn() {
        takesOver("first");
        commits("first", 0);
        takesOver("second");
        takesOver("first");

        assertThat(first.isReplaced()).isFalse();
        assertThat(second.isReplaced()).isTrue();
    }

    @Test
    void anEngineThatMissedAnothersCommitNeverGoesOn() {
        takesOver("first");
        takesOver("second");
        commits("second", 0);
        takesOver("first");

        assertThat(first.isReplaced()).isTrue();
    }

    @Test
    void aCommitWhoseAnswerWasLostIsKnownAfterTakingOverAgain() {
        takesOver("first");
        commits("first", 7);
        takesOver("first");

        assertThat(first.isReplaced()).isFalse();
        assertThat(first.isLastCommit(Succession.commitId("first", 7))).isTrue();
        assertThat(first.isLastCommit(Succession.commitId("first", 8))).isFalse();
    }

    private void takesOver(String engine) {
        both.forEach(reader -> reader.tookOver(engine));
    }

    private void commits(String engine, long number) {
        both.forEach(reader -> reader.committed(Succession.commitId(engine, number)));
    }
}
