package io.corewarden.aggregator.rollup;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.aggregator.AggregatorSettings;
import io.corewarden.aggregator.Store;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RollUpsTest {

    private static final long START = 600_000;
    private static final long DUE = START + 75_000;

    private final RollUps rollUps = new RollUps(AggregatorSettings.DEFAULTS, Store.inMemory(), Store.inMemory());

    @BeforeEach
    void aHundredUsersRunTenJobsEach() {
        for (int job = 0; job < 1000; job++) {
            rollUps.accept(new Piece("" + job, "r", "user" + job % 100, "n1", START, 15_000, 1, 1, 1, 15, 0));
        }
    }

    @Test
    void aLargeRollUpIsPublishedAPartAtATimeAndEachUserOnce() {
        assertThat(rollUps.closeDue(DUE - 1, 100)).isEmpty();

        List<Message> all = new ArrayList<>();
        for (int beat = 0; beat < 11; beat++) {
            List<Message> part = rollUps.closeDue(DUE + beat, 100);
            assertThat(part).hasSizeLessThan(200);
            all.addAll(part);
        }

        assertThat(all).hasSize(1100).extracting(Message::key).doesNotHaveDuplicates();
        assertThat(all)
                .filteredOn(message -> message.topic() == Topic.USER_USAGE)
                .hasSize(100);
    }

    @Test
    void whatHasWaitedAWindowIsPublishedWhole() {
        assertThat(rollUps.closeDue(DUE + 15_000, 100)).hasSize(1100);
    }
}
