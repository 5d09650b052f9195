package io.corewarden.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class ColumnsTest {
    @Test
    void neitherWideCharactersNorAccentsNorColourShiftAColumn() {
        Columns table = new Columns("NAME", "STATE", "N").withStates("STATE").withFigures("N");
        table.add("計算", "ok", "1");
        table.add("e\u0301", "other", "10");
        StringWriter out = new StringWriter();

        table.print(new Terminal(new PrintWriter(out), new PrintWriter(new StringWriter()), true));

        assertThat(out.toString().lines())
                .containsExactly(
                        "\u001b[1mNAME  STATE   N\u001b[0m",
                        "計算  \u001b[32mok\u001b[0m      1",
                        "e\u0301     other  10");
    }
}
