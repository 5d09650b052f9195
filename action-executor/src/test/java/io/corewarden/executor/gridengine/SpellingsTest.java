package io.corewarden.executor.gridengine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corewarden.executor.scheduler.SchedulerException;
import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpellingsTest {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-12-25T11:49:33",
                "2026-12-25T11:49:33.250",
                "2026-12-25 11:49:33.250000",
                "2026-12-25T12:49:33+01:00",
                "12/25/2026 11:49:33",
                "12/25/2026 11:49:33.250",
                "1798199373",
                "1798199373250",
                "1798199373250000"
            })
    void aTimeIsTheSameInEachSpelling(String text) {
        assertThat(Times.parse(text).getEpochSecond())
                .isEqualTo(Instant.parse("2026-12-25T11:49:33Z").getEpochSecond());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "soon", "2026-13-01T00:00:00", "999999999999999999999"})
    void anythingElseIsNoTime(String text) {
        assertThatThrownBy(() -> Times.parse(text)).isInstanceOf(IllegalArgumentException.class);
    }

    @ParameterizedTest
    @CsvSource({
        "2G, 2147483648",
        "2g, 2000000000",
        "1.5K, 1536",
        ".5M, 524288",
        "4096, 4096",
        "0x10M, 16777216",
        "1e9, 1000000000"
    })
    void aSizeIsUnderstoodInEachSpelling(String text, long bytes) throws SchedulerException {
        Row row = Qstat.parse("<job_info><job_list><JB_job_number>1</JB_job_number><JB_owner>bob</JB_owner>"
                        + "<state>qw</state><slots>1</slots><hard_request name='h_vmem'>" + text
                        + "</hard_request></job_list></job_info>")
                .rows()
                .get(0);

        assertThat(Resources.parse("").memoryBytes(row)).isEqualTo(bytes);
    }
}
