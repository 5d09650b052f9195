package io.corewarden.console.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corewarden.bus.decision.Action;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FieldsTest {

    private static final Instant NOW = Instant.parse("2030-01-31T12:00:00Z");

    private static Fields query(String name, String... values) {
        return Fields.ofQuery(Map.of(name, List.of(values)), NOW, "since", "limit", "action", "flagged");
    }

    private static Fields body(String json) {
        return Fields.ofBody(json.getBytes(UTF_8), NOW, "policy", "until", "for");
    }

    @ParameterizedTest
    @CsvSource({
        "7d, 2030-01-24T12:00:00Z",
        "2030-01-02, 2030-01-02T00:00:00Z",
        "2030-01-02T03:00+01:00, 2030-01-02T02:00:00Z",
        "2030-01-02T03:00:00 01:00, 2030-01-02T02:00:00Z",
        "'',"
    })
    void aTimeMayBeADateOrAnAge(String text, Instant expected) {
        assertThat(query("since", text).period().since()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "since, yesterday, or 7d for that long ago",
        "since, 2030-02-30, or 7d for that long ago",
        "since, 2030-01-02T03:00:00, Write it like 2030-01-31T12:00:00Z",
        "limit, 99999999999, from 1 to 1000",
        "limit, 0, from 1 to 1000",
        "action, kill, 'Choose one of: notify, all-clear'",
        "flagged, 1, Write true or false",
        "usr, bob, 'Use only: since, limit, action, flagged'"
    })
    void aWrongParameterIsNamedWithItsCure(String name, String value, String cure) {
        assertThatThrownBy(() -> {
                    Fields given = query(name, value);
                    given.period();
                    given.paging();
                    given.choice("action", Action.class);
                    given.flag("flagged");
                })
                .hasMessageContainingAll(name, cure);
    }

    @Test
    void aFilterGivenTwiceIsNotHalfApplied() {
        assertThatThrownBy(() -> query("action", "notify", "lend")).hasMessageContaining("given twice");
    }

    @Test
    void aBodyMayBeSavedByAnyEditor() {
        assertThat(body("\uFEFF{\r\n \"for\": \"2h\", \"policy\": null}\r\n").end())
                .isEqualTo("2030-01-31T14:00:00Z");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"polcy": "overuse", "for": "2h"}               | is not known here
            {"policy": ["overuse"], "for": "2h"}            | is not a string
            {"policy": "overuse"}                           | It must end
            {"until": "2031-01-01T00:00:00Z", "for": "2h"}  | Give either
            {"until": "2031-01-01"}                         | with its offset
            for=2h                                          | not a JSON object
            []                                              | not a JSON object
            """)
    void aBodyThatCouldBeMisreadIsRefused(String json, String message) {
        assertThatThrownBy(() -> body(json).end()).hasMessageContaining(message);
    }
}
