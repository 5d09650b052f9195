package io.corewarden.executor.pbs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The usual spellings are read by a shorter way than the rest. */
class ValuesTest {

    @Test
    void aTimeIsReadAsItWasPrinted() {
        DateTimeFormatter ctime = DateTimeFormatter.ofPattern("EEE MMM ppd HH:mm:ss uuuu", Locale.ENGLISH)
                .withZone(ZoneOffset.UTC);

        new Random(1)
                .longs(2_000, 0, 1L << 32)
                .mapToObj(Instant::ofEpochSecond)
                .forEach(time ->
                        assertThat(Values.time("ctime", ctime.format(time))).isEqualTo(time));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Mon Jam  4 10:00:00 2027",
                "Mon Jan 32 10:00:00 2027",
                "Mon Jan  4 10:61:00 2027",
                "Mon Jan  4 10.00.00 2027",
                "Mon Jan  4 -1:00:00 2027",
                "Mon Jan  4 10:00:00 2o27"
            })
    void whatOnlyLooksLikeATimeIsRefused(String text) {
        assertThatIllegalArgumentException().isThrownBy(() -> Values.time("ctime", text));
    }

    @ParameterizedTest
    @ValueSource(strings = {"0kb", "7b", "512kb", "3mb", "64gb", "2tb", "999999999gb", "1056768000kb"})
    void aSizeIsTheSameInCapitals(String size) {
        assertThat(Values.bytes("mem", size)).isEqualTo(Values.bytes("mem", size.toUpperCase(Locale.ROOT)));
    }
}
