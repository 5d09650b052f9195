package io.corewarden.executor.saved;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SavedFileTest {

    private static final String CLEAN = "one\ntwo é\n";

    @TempDir
    Path directory;

    @Test
    void aFileFromWindowsOrATerminalReadsLikeACleanOne() throws Exception {
        String windows = "\uFEFF" + CLEAN.replace("\n", "\r\n");

        assertThat(read(windows.getBytes(UTF_8))).isEqualTo(CLEAN);
        assertThat(read(windows.getBytes(UTF_16LE))).isEqualTo(CLEAN);
        assertThat(read(("\n$ qstat -f\n" + CLEAN).getBytes(UTF_8))).isEqualTo(CLEAN);
        assertThat(read(("[root@head ~]# qstat -f\n" + CLEAN).getBytes(UTF_8))).isEqualTo(CLEAN);
    }

    @Test
    void aCarriageReturnInAUsersTextIsKept() throws Exception {
        assertThat(read("one\ntwo\r\n".getBytes(UTF_8))).isEqualTo("one\ntwo\r\n");
    }

    @Test
    void whatHoldsNoListingIsRefusedWithTheCause() {
        assertThatThrownBy(() -> read(" \n".getBytes(UTF_8))).hasMessageContainingAll("listing", "is empty");
        assertThatThrownBy(() -> read(new byte[] {0x1F, (byte) 0x8B, 8})).hasMessageContaining("gzip");
        assertThatThrownBy(() -> SavedFile.read(directory.resolve("none"))).hasMessageEndingWith("none does not exist");
        assertThatThrownBy(() -> SavedFile.read(directory)).hasMessageContaining("directory");
    }

    private String read(byte[] bytes) throws Exception {
        return SavedFile.read(Files.write(directory.resolve("listing"), bytes)).text();
    }
}
