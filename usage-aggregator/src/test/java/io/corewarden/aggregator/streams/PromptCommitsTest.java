package io.corewarden.aggregator.streams;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import java.util.Map;
import org.apache.kafka.streams.processor.api.MockProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PromptCommitsTest {

    private final MockProcessorContext<String, Message> context = new MockProcessorContext<>();
    private final PromptCommits commits = new PromptCommits();

    @BeforeEach
    void start() {
        commits.init(context);
    }

    @Test
    void nothingIsCommittedForNothing() {
        assertThat(commitsAt(60_000)).isFalse();
    }

    @Test
    void aFewResultsWaitASecondFromTheFirstOfThem() {
        publish(1, 5000);
        publish(2, 5900);

        assertThat(context.forwarded()).hasSize(3);
        assertThat(commitsAt(5999)).isFalse();
        assertThat(commitsAt(6000)).isTrue();
        assertThat(commitsAt(9000)).isFalse();
    }

    @Test
    void aBurstIsCommittedAtOnceAndSoIsItsTail() {
        publish(20, 0);
        assertThat(commitsAt(1)).isTrue();

        publish(1, 2);
        assertThat(commitsAt(3)).isTrue();

        publish(1, 4);
        assertThat(commitsAt(5)).isFalse();
    }

    private void publish(int results, long millis) {
        context.setCurrentSystemTimeMs(millis);
        for (int result = 0; result < results; result++) {
            commits.process(new Record<>("n1", new Message(Topic.NODE_USAGE, "n1", new byte[0], Map.of()), millis));
        }
    }

    private boolean commitsAt(long millis) {
        context.resetCommit();
        context.scheduledPunctuators().get(0).getPunctuator().punctuate(millis);
        return context.committed();
    }
}
