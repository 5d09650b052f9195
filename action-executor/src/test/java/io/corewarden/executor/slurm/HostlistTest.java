package io.corewarden.executor.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HostlistTest {

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "r4-[09-10]       | r4-09 r4-10",
                "a,b[05,02]x,c    | a b05x b02x c",
                "r[0-1]n[1-2]     | r0n1 r0n2 r1n1 r1n2",
                "n[9-11,007]      | n9 n10 n11 n007",
                "gpu_1.lab.example | gpu_1.lab.example",
                "''               | ''"
            })
    void rangesAreExpandedInOrderWithTheirPadding(String hostlist, String hosts) {
        assertThat(String.join(" ", Hostlist.expand(hostlist))).isEqualTo(hosts);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "n[01",
                "n01]",
                "n[]",
                "n[3-1]",
                "n[1-]",
                "n[1,]",
                "n[[1]]",
                "n[a-c]",
                "a,,b",
                "a,",
                "a b",
                "n[99999999999]"
            })
    void anythingMalformedIsAnError(String hostlist) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Hostlist.expand(hostlist))
                .withMessageContaining("is not a hostlist");
    }

    @ParameterizedTest
    @ValueSource(strings = {"n[0-999999999]", "r[1-999]n[1-999]", "a[1-60000],b[1-60000]"})
    void aListBeyondTheLimitIsAnError(String hostlist) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Hostlist.expand(hostlist))
                .withMessageContaining("more than 100000");
    }
}
