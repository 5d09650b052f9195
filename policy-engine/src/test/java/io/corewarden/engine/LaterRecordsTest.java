package io.corewarden.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corewarden.bus.Format;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.UnreadableRecordException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LaterRecordsTest {

    private final Rig rig = new Rig("");

    @ParameterizedTest
    @CsvSource({"CONTROL, exemption/*/user/alice", "ENGINE_STATE, episode/overuse/1"})
    void theEngineWritesNothingWhileSuchARecordStands(Topic topic, String key) throws Exception {
        assertThatThrownBy(() -> rig.engine.accept(record(topic, key, "2")))
                .isInstanceOf(UnreadableRecordException.class);

        assertThat(rig.tick()).isEmpty();
        assertThat(rig.engine.standingDown().orElseThrow())
                .contains(key + " was written by a later release, in format 2", "Run that release");

        rig.engine.accept(Message.tombstone(topic, key));
        assertThat(rig.tick()).isNotEmpty();
        assertThat(rig.engine.standingDown()).isEmpty();
    }

    @Test
    void aNewKindOfRecordInThisFormatIsPassedOverAndLeftStanding() throws Exception {
        rig.engine.accept(record(Topic.CONTROL, "quota/alice", "1"));
        rig.engine.accept(record(Topic.ENGINE_STATE, "forecast/alice", "1"));

        assertThat(rig.tick()).isNotEmpty().noneMatch(message -> message.key().endsWith("/alice"));
        assertThat(rig.engine.standingDown()).isEmpty();
    }

    @Test
    void aNewKindOfRecordInALaterFormatIsNot() throws Exception {
        rig.engine.accept(record(Topic.CONTROL, "quota/alice", "2"));

        assertThat(rig.tick()).isEmpty();
    }

    private static Message record(Topic topic, String key, String format) {
        return new Message(topic, key, "{}".getBytes(UTF_8), Map.of(Format.HEADER, format));
    }
}
