package io.corewarden.executor.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.executor.Decisions;
import io.corewarden.executor.FakeClock;
import io.corewarden.executor.FakeScheduler;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileJournalTest {

    private static final Entry FIRST = new Entry.SuspensionClosed("1");
    private static final Entry SECOND = new Entry.SuspensionClosed("2");
    private static final Entry THIRD = new Entry.SuspensionClosed("3");

    @TempDir
    private Path directory;

    @Test
    void everyKindOfEntryIsReadBackAfterARestart() throws IOException {
        Instant now = Instant.parse("2026-03-02T09:00:00.123456789Z");
        Entry[] entries = {
            new Entry.Intent(
                    new Decisions(new FakeClock()).saying(Action.NOTIFY, FakeScheduler.FIRST_RUN, "é\n日本"), now),
            new Entry.Suspension("77", "d1", FakeScheduler.FIRST_RUN, now, now, Entry.Suspension.Phase.IN_FORCE),
            new Entry.Finished(
                    "k", new Outcome("d1", now, Action.HOLD, FakeScheduler.FIRST_RUN, Outcome.Status.FAILED, "no")),
            new Entry.Delivered("k", now),
            FIRST
        };
        write(entries);

        assertThat(read()).containsExactly(entries);
    }

    @Test
    void aLastEntryTornAtAnyByteIsDroppedAndWritingGoesOn() throws IOException {
        write(FIRST);
        long whole = Files.size(file());
        write(SECOND);
        byte[] bytes = Files.readAllBytes(file());

        for (int length = (int) whole; length < bytes.length; length++) {
            Files.write(file(), Arrays.copyOf(bytes, length));
            write(THIRD);
            assertThat(read()).as("cut at %d", length).containsExactly(FIRST, THIRD);
        }
    }

    @Test
    void damageBeforeTheEndIsAnErrorAndTheFileIsKept() throws IOException {
        write(FIRST, SECOND);
        String damaged = Files.readString(file()).replace("\"1\"", "\"9\"");
        Files.writeString(file(), damaged);

        assertThatThrownBy(this::read).hasMessageContainingAll(file() + ", line 2 is damaged", "Move it away");
        assertThat(file()).hasContent(damaged);
    }

    @Test
    void aJournalOfANewerReleaseIsRefused() throws IOException {
        Files.writeString(file(), "corewarden-journal 2\n");

        assertThatThrownBy(this::read).hasMessageContaining("newer release");
    }

    @Test
    void aSecondExecutorIsTurnedAwayInThisProcessAndInAnother() throws Exception {
        try (FileJournal journal = FileJournal.open(directory)) {
            journal.replace(List.of(FIRST));
            assertThatThrownBy(this::read).hasMessageContaining("Another executor is using");

            Process second = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-cp",
                            System.getProperty("java.class.path"),
                            SecondExecutor.class.getName(),
                            directory.toString())
                    .redirectErrorStream(true)
                    .start();
            assertThat(new String(second.getInputStream().readAllBytes(), UTF_8))
                    .contains("Another executor is using");
        }
        assertThat(read()).containsExactly(FIRST);
    }

    @Test
    void aClosedOrRemovedJournalTakesNoEntries() throws IOException {
        FileJournal journal = FileJournal.open(directory);
        Files.delete(file());
        assertThatThrownBy(() -> journal.append(FIRST))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining("removed");
        journal.close();
        assertThatThrownBy(() -> journal.append(FIRST)).hasMessageContaining("closed");
    }

    static final class SecondExecutor {
        public static void main(String[] args) throws IOException {
            FileJournal.open(Path.of(args[0])).close();
        }
    }

    private Path file() throws IOException {
        return directory.toRealPath().resolve("journal");
    }

    private void write(Entry... entries) throws IOException {
        try (FileJournal journal = FileJournal.open(directory)) {
            Arrays.stream(entries).forEach(journal::append);
        }
    }

    private List<Entry> read() throws IOException {
        try (FileJournal journal = FileJournal.open(directory)) {
            return journal.read();
        }
    }
}
