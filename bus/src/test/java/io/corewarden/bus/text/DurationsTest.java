package io.corewarden.bus.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DurationsTest {

    @ParameterizedTest
    @ValueSource(strings = {"90s", "1m30s", "00:01:30", "0:01:30", "1m 30s", "1.5 min", "90 Seconds", " 90000ms "})
    void everySpellingReadsAlike(String text) {
        assertThat(Durations.parse(text)).isEqualTo(Duration.ofSeconds(90));
    }

    @Test
    void daysAreReadAsSlurmWritesThem() {
        assertThat(Durations.parse("1-12:00:00")).isEqualTo(Duration.ofHours(36));
    }

    @ParameterizedTest
    @CsvSource({
        "90, has no unit",
        "01:30, could be hours and minutes",
        "-5s, is not a duration",
        "5 parsecs, is not a duration",
        "1m30, is not a duration",
        "00:61:00, is not a duration",
        "99999999999999999999d, is not a duration",
        "'', is not a duration"
    })
    void whatIsAmbiguousIsRefusedWithTheCure(String text, String cause) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Durations.parse(text))
                .withMessageContaining(cause)
                .withMessageContaining("90s, 1m30s or 00:01:30");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0s", "500ms", "1m30s", "2d3h", "9m"})
    void whatIsFormattedReadsBack(String text) {
        assertThat(Durations.format(Durations.parse(text))).isEqualTo(text);
    }
}
