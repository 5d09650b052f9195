package io.corewarden.executor.journal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.exc.InvalidTypeIdException;
import io.corewarden.bus.Format;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.json.Json;
import io.corewarden.bus.text.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;

/** The journal's format: a line with the version, then for each entry a line of its CRC-32C, a space and JSON. */
final class JournalLines {

    /** Several times what a decision of the largest size can become. */
    static final int MAX_LINE_BYTES = 8 << 20;

    private static final String VERSION = "1";
    private static final Pattern HEADER = Pattern.compile("corewarden-journal ([1-9]\\d{0,8})");
    private static final int JSON_COLUMN = 9;
    private static final String CURE =
            " Move it away to start without it; the jobs that Corewarden had suspended are then resumed.";
    private static final String CURE_IF_LATER =
            " It was not changed. Run that release; or to go back, run its 'corewarden restore --recall' and then move"
                    + " the journal away.";

    /** The entries, and the length of the part of the file that holds them. */
    record Contents(List<Entry> entries, long length) {}

    private JournalLines() {}

    static byte[] header() {
        return ("corewarden-journal " + VERSION + "\n").getBytes(UTF_8);
    }

    static byte[] line(Entry entry) {
        byte[] json = Json.bytes(entry);
        return (checksum(json) + new String(json, UTF_8) + "\n").getBytes(UTF_8);
    }

    /** Drops a damaged last line: its write never returned, so nothing was done on the strength of it. */
    static Contents parse(InputStream in, Path file) throws IOException {
        LineReader lines = new LineReader(in, MAX_LINE_BYTES);
        requireOurVersion(lines.next(), file);
        List<Entry> entries = new ArrayList<>();
        long length = lines.position();
        while (lines.hasNext()) {
            String where = file + ", line " + (entries.size() + 2);
            byte[] line = lines.next();
            byte[] json = Arrays.copyOfRange(line, Math.min(JSON_COLUMN, line.length), line.length);
            if (json.length > 0 && checksum(json).equals(new String(line, 0, JSON_COLUMN, ISO_8859_1))) {
                entries.add(entry(json, where));
                length = lines.position();
            } else if (lines.hasNext()) {
                throw new DamagedJournalException(where + " is damaged." + CURE);
            }
        }
        return new Contents(entries, length);
    }

    private static void requireOurVersion(byte[] firstLine, Path file) throws DamagedJournalException {
        Matcher header = HEADER.matcher(new String(firstLine, ISO_8859_1));
        if (!header.matches()) {
            throw new DamagedJournalException(file + " is not a journal." + CURE);
        }
        if (!header.group(1).equals(VERSION)) {
            throw new DamagedJournalException(
                    file + " " + Format.later(header.group(1), VERSION) + "." + CURE_IF_LATER);
        }
    }

    private static Entry entry(byte[] json, String where) throws DamagedJournalException {
        try {
            return Json.read(json, Entry.class);
        } catch (UnreadableRecordException e) {
            // Its checksum holds, so it is as it was written.
            if (e.getCause() instanceof InvalidTypeIdException unknown && unknown.getTypeId() != null) {
                throw new DamagedJournalException(
                        where + " is of a kind that a later release added, '" + Text.printable(unknown.getTypeId(), 40)
                                + "'." + CURE_IF_LATER,
                        e);
            }
            throw new DamagedJournalException(
                    where + " is " + Text.printable(String.valueOf(e.getMessage()), 300) + "." + CURE, e);
        }
    }

    private static String checksum(byte[] json) {
        CRC32C crc = new CRC32C();
        crc.update(json);
        return HexFormat.of().toHexDigits((int) crc.getValue()) + " ";
    }
}
