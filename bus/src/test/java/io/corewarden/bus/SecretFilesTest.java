package io.corewarden.bus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecretFilesTest {

    private static final String ONE = "a".repeat(32);
    private static final String TWO = "b".repeat(32);

    @TempDir
    Path directory;

    @Test
    void aFileAsAnEditorSavesItReadsLikeACleanOne() {
        assertThat(SecretLines.parse("\uFEFF# ours\r\n" + ONE + " \r\n\r\n\t" + TWO))
                .containsExactly(ONE, TWO);
    }

    @Test
    void aWeakOrMissingSecretIsRefusedAndNotQuoted() throws IOException {
        Path file = Files.writeString(directory.resolve("secret"), ONE + "\nhunter2\n");

        assertThatThrownBy(() -> SecretLines.read(file))
                .hasMessageContainingAll(file.toString(), "line 2", "openssl rand")
                .hasMessageNotContainingAny("hunter2", ONE);
        assertThatThrownBy(() -> SecretLines.parse("\n")).hasMessageContaining("1 to 8 secrets");
    }

    @Test
    void aMountedSecretIsFollowedThroughItsLinkAndADamagedOneReplacesNothing() throws IOException {
        Path link = directory.resolve("secret");
        mount(link, ONE);
        AtomicLong nanos = new AtomicLong();
        Reloaded<List<String>> secrets = new Reloaded<>(link, SecretLines::read, () -> nanos.addAndGet(2_000_000_000L));

        mount(link, "half");
        assertThat(secrets.get()).containsExactly(ONE);
        Files.delete(link);
        assertThat(secrets.get()).containsExactly(ONE);
        mount(link, TWO);
        assertThat(secrets.get()).containsExactly(TWO);
    }

    private void mount(Path link, String text) throws IOException {
        Path target = Files.writeString(Files.createTempFile(directory, "data", ""), text);
        Files.move(Files.createSymbolicLink(directory.resolve("new"), target), link, StandardCopyOption.ATOMIC_MOVE);
    }
}
