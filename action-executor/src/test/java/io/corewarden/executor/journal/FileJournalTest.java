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
import java.util.zip.CRC32C;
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
    void aJournalOfALaterReleaseIsRefusedAndKept() throws IOException {
        Files.writeString(file(), "corewarden-journal 2\nwhat would pass for a torn line");

        assertThatThrownBy(this::read).hasMessageContainingAll("later release, in format 2", "Run that release");
        assertThat(file()).hasContent("corewarden-journal 2\nwhat would pass for a torn line");
    }

    @Test
    void aLastEntryOfAnUnknownKindIsNotTakenForATornOne() throws IOException {
        String text = "corewarden-journal 1\n" + line("{\"entry\":\"freeze\",\"job\":\"1\"}");
        Files.writeString(file(), text);

        assertThatThrownBy(this::read).hasMessageContaining("line 2 is of a kind that a later release added, 'freeze'");
        assertThat(file()).hasContent(text);
    }

    @Test
    void aFieldThatALaterReleaseAddedIsPassedOver() throws IOException {
        Files.writeString(
                file(), "corewarden-journal 1\n" + line("{\"entry\":\"suspension-closed\",\"job\":\"1\",\"by\":[{}]}"));

        assertThat(read()).containsExactly(FIRST);
    }

    @Test
    void aLineBeyondTheLimitIsDamage() throws IOException {
        String entry = "{\"entry\":\"suspension-closed\",\"job\":\"%s\"}";
        Files.writeString(
                file(),
                "corewarden-journal 1\n"
                        + line(entry.formatted("1".repeat(JournalLines.MAX_LINE_BYTES)))
                        + line(entry.formatted("2")));

        assertThatThrownBy(this::read).hasMessageContaining("line 2 is damaged");
    }

    private static String line(String json) {
        CRC32C crc = new CRC32C();
        crc.update(json.getBytes(UTF_8));
        return "%08x %s\n".formatted(crc.getValue(), json);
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
