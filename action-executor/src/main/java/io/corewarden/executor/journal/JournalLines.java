package io.corewarden.executor.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32C;

/** The journal's format: a line with the version, then for each entry a line of its CRC-32C, a space and JSON. */
final class JournalLines {

    private static final String HEADER = "corewarden-journal 1\n";
    private static final int JSON_COLUMN = 9;
    private static final String CURE =
            " Move it away to start without it; the jobs that Corewarden had suspended are then resumed.";

    /** The entries, and the length of the part of the file that holds them. */
    record Contents(List<Entry> entries, long length) {}

    private JournalLines() {}

    static byte[] header() {
        return HEADER.getBytes(UTF_8);
    }

    static byte[] line(Entry entry) {
        byte[] json = Json.bytes(entry);
        return (checksum(json) + new String(json, UTF_8) + "\n").getBytes(UTF_8);
    }

    /** Drops a damaged last line: its write never returned, so nothing was done on the strength of it. */
    static Contents parse(byte[] bytes, Path file) throws IOException {
        int start = HEADER.length();
        if (!Arrays.equals(Arrays.copyOf(bytes, start), header())) {
            throw new DamagedJournalException(file + " is not a journal, or a newer release wrote it." + CURE);
        }
        List<Entry> entries = new ArrayList<>();
        while (start < bytes.length) {
            int end = start;
            while (end < bytes.length && bytes[end] != '\n') {
                end++;
            }
            String where = file + ", line " + (entries.size() + 2);
            byte[] json = Arrays.copyOfRange(bytes, Math.min(start + JSON_COLUMN, end), end);
            boolean whole = end < bytes.length
                    && json.length > 0
                    && checksum(json).equals(new String(bytes, start, JSON_COLUMN, UTF_8));
            if (!whole) {
                if (end >= bytes.length - 1) {
                    break;
                }
                throw new DamagedJournalException(where + " is damaged." + CURE);
            }
            try {
                entries.add(Json.read(json, Entry.class));
            } catch (UnreadableRecordException e) {
                throw new DamagedJournalException(where + " is " + e.getMessage() + "." + CURE, e);
            }
            start = end + 1;
        }
        return new Contents(entries, start);
    }

    private static String checksum(byte[] json) {
        CRC32C crc = new CRC32C();
        crc.update(json);
        return HexFormat.of().toHexDigits((int) crc.getValue()) + " ";
    }
}
