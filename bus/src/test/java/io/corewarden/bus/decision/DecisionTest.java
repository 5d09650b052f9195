package io.corewarden.bus.decision;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corewarden.bus.Message;
import io.corewarden.bus.UnreadableRecordException;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DecisionTest {

    private static Decision decision(Mode mode) {
        return new Decision(
                "d1",
                Instant.parse("2026-01-05T10:00:00Z"),
                Instant.parse("2026-01-05T10:02:00Z"),
                "overuse",
                Action.NOTIFY,
                mode,
                new Subject("42", "r1", "alice", null),
                "wants-more",
                "Too many.",
                Map.of("demand", 4.0),
                null,
                new Decision.Next(Action.DRAIN_NODE, 540),
                null);
    }

    private static Message edited(Message message, String from, String to) {
        String json = new String(message.value(), UTF_8);
        assertThat(json).contains(from);
        return new Message(
                message.topic(), message.key(), json.replace(from, to).getBytes(UTF_8), message.headers());
    }

    @Test
    void theWireFormIsTheContract() throws Exception {
        Message message = decision(Mode.ENFORCE).toMessage("lab");

        assertThat(new String(message.value(), UTF_8)).isEqualTo("""
                {"id":"d1","time":"2026-01-05T10:00:00Z","expires":"2026-01-05T10:02:00Z","policy":"overuse",\
                "action":"notify","mode":"enforce","subject":{"job":"42","run":"r1","user":"alice"},\
                "code":"wants-more","reason":"Too many.","evidence":{"demand":4.0},\
                "next":{"action":"drain-node","afterSeconds":540}}""");
        assertThat(message.headers())
                .containsEntry("ce_specversion", "1.0")
                .containsEntry("ce_id", "d1")
                .containsEntry("ce_type", "io.corewarden.decision.v1")
                .containsEntry("ce_source", "/corewarden/lab/engine");
        assertThat(Decision.read(message)).isEqualTo(decision(Mode.ENFORCE));
    }

    @Test
    void aDryRunHasItsOwnTypeAndCannotPassForTheRealThing() {
        Message dryRun = decision(Mode.OBSERVE).toMessage("lab");

        assertThat(dryRun.headers()).containsEntry("ce_type", "io.corewarden.decision.dry-run.v1");
        assertThatThrownBy(() -> Decision.read(edited(dryRun, "observe", "enforce")))
                .hasMessageContaining("ce_type");
    }

    @Test
    void newFieldsAndValuesAreTolerated() throws Exception {
        Message message = edited(decision(Mode.ENFORCE).toMessage("lab"), "\"notify\"", "\"migrate\",\"to\":{}");

        assertThat(Decision.read(message).action()).isEqualTo(Action.UNKNOWN);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "\"policy\":\"overuse\",|''|policy",
                "\"overuse\"|null|policy",
                ",\"afterSeconds\":540|''|afterSeconds",
                "540|null|afterSeconds",
                "\"expires\"|\"expired\"|must expire",
                "540}}|540|not a valid Decision"
            })
    void whatIsMissingIsNeverTakenForNullOrZero(String from, String to, String cause) {
        Message message = edited(decision(Mode.ENFORCE).toMessage("lab"), from, to);

        assertThatThrownBy(() -> Decision.read(message))
                .isInstanceOf(UnreadableRecordException.class)
                .hasMessageContaining(cause);
    }
}
