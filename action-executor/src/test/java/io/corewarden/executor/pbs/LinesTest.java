package io.corewarden.executor.pbs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.executor.Streams;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LinesTest {

    @ParameterizedTest(name = "in pieces of {0} bytes")
    @ValueSource(ints = {1, 7, 4096, Integer.MAX_VALUE})
    void aLineStaysAsItWasReadHoweverMuchFollows(int piece) throws IOException {
        List<String> usual =
                IntStream.range(0, 20_000).mapToObj(line -> "    ÿ\r" + line).toList();
        String longest = "x".repeat(Lines.MAX_LENGTH);
        String text = String.join("\n", usual) + "\n\t  \n  \n" + longest + "y".repeat(100_000) + "\nblanks \r\nlast";
        Lines lines = new Lines(Streams.inPiecesOf(piece, text.getBytes(ISO_8859_1)));

        List<Line> read = new ArrayList<>();
        for (Line line = lines.next(); line != null; line = lines.next()) {
            read.add(line);
        }

        List<String> texts = read.stream().map(Line::text).toList();
        assertThat(texts.subList(0, usual.size())).isEqualTo(usual);
        assertThat(texts.subList(usual.size(), texts.size())).isEqualTo(List.of("\t", "", longest, "blanks", "last"));
        assertThat(lines.endsWithLineFeed()).isFalse();
    }
}
