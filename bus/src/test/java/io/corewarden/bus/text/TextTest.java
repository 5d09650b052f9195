package io.corewarden.bus.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TextTest {

    @Test
    void usersTextCannotSteerATerminalOrBreakALine() {
        assertThat(Text.printable("a\nb\u001b[2J" + (char) 0x202e + "é日本", 40)).isEqualTo("a?b?[2J?é日本");
    }

    @Test
    void longTextIsCut() {
        assertThat(Text.printable("abcdefghij", 8)).isEqualTo("abcde...");
        assertThat(Text.printable("abcdefgh", 8)).isEqualTo("abcdefgh");
    }

    @Test
    void nodeNamesMatchWhateverTheirCaseOrDomain() {
        assertThat(NodeNames.canonical("Node01.HPC.example.org")).isEqualTo("node01");
        assertThat(NodeNames.canonical("10.0.0.7")).isEqualTo("10.0.0.7");
    }
}
