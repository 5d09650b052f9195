package io.corewarden.executor.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Loan;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.json.Json;
import io.corewarden.executor.Decisions;
import io.corewarden.executor.FakeClock;
import io.corewarden.testing.fuzz.Parser;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.zip.CRC32C;

public final class JournalParsers {

    private static final Instant NOW = Instant.parse("2026-03-02T09:00:00Z");
    private static final Subject RUN = new Subject("7", "0-17", "alice", "node01");
    private static final List<Entry> ENTRIES = List.of(
            new Entry.Intent(new Decisions(new FakeClock()).saying(Action.NOTIFY, RUN, "why"), NOW),
            new Entry.Finished("k", new Outcome("d", NOW, Action.HOLD, RUN, Outcome.Status.FAILED, "no")),
            new Entry.Suspension("7", "d", RUN, NOW, NOW, Entry.Suspension.Phase.IN_FORCE),
            new Lending(
                    new Loan("k3f9", "node01", List.of(RUN)),
                    "d",
                    RUN,
                    NOW,
                    NOW,
                    Lending.Stage.RUNNING,
                    List.of("7"),
                    null,
                    null,
                    null));

    private JournalParsers() {}

    public static List<Parser> all() {
        ByteArrayOutputStream journal = new ByteArrayOutputStream();
        journal.writeBytes(JournalLines.header());
        ENTRIES.forEach(entry -> journal.writeBytes(JournalLines.line(entry)));
        return List.of(
                Parser.ofBytes("journal", JournalParsers::read)
                        .refusingWith(DamagedJournalException.class)
                        .from(journal.toByteArray()),
                // No fuzzer gets past a checksum by itself.
                Parser.ofText("journal entry", json -> read(withChecksum(json)))
                        .refusingWith(DamagedJournalException.class)
                        .from(ENTRIES.stream().map(Json::text).toArray(String[]::new)));
    }

    private static void read(byte[] bytes) throws IOException {
        JournalLines.Contents contents = JournalLines.parse(new ByteArrayInputStream(bytes), Path.of("journal"));
        assertThat(contents.length()).isBetween(1L, (long) bytes.length);
        contents.entries().forEach(JournalLines::line);
    }

    private static byte[] withChecksum(String json) {
        CRC32C crc = new CRC32C();
        crc.update(json.getBytes(UTF_8));
        return "%s%08x %s\n"
                .formatted(new String(JournalLines.header(), UTF_8), crc.getValue(), json)
                .getBytes(UTF_8);
    }
}
