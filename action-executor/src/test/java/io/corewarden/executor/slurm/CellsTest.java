package io.corewarden.executor.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.executor.Streams;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CellsTest {

    private static final String END = "@12ab@";

    @ParameterizedTest(name = "in pieces of {0} bytes")
    @ValueSource(ints = {1, 2, 5, 6, 7, 4096, Integer.MAX_VALUE})
    void theValuesAreTheSameHoweverThePipeCutsThem(int piece) throws IOException {
        String tooLong = "y".repeat(Cells.MAX_VALUE_BYTES + 100);
        List<String> values = List.of("", "ü😀", "@", "@12a", "a\nb", "x".repeat(70_000), tooLong, "after");
        Cells cells = new Cells(Streams.inPiecesOf(piece, (String.join(END, values) + END + "cut@12").getBytes(UTF_8)));

        for (String value : values) {
            assertThat(cells.upTo(END.getBytes(UTF_8)))
                    .isEqualTo(value.substring(0, Math.min(value.length(), Cells.MAX_VALUE_BYTES)));
        }
        assertThat(cells.hasMore()).isTrue();
        assertThat(cells.upTo(END.getBytes(UTF_8))).isNull();
    }
}
