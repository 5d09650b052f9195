package io.corewarden.simulator.trace;

import java.io.EOFException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** Reads a history in one pass, so that it may come from a pipe. Its kind is told from its content. */
public final class TraceFile {

    /** A title, a shell's prompt or half a record may come first, but not more lines than this. */
    private static final int MAX_PREAMBLE = 100;

    private static final String KINDS = "Give the Standard Workload Format, sacct output with its heading,"
            + " Grid Engine's accounting file or PBS accounting logs, plain or gzipped.";

    private TraceFile() {}

    public static Trace read(Path file) throws TraceException {
        if (Files.isDirectory(file)) {
            throw new TraceException("this is a directory. Join the logs in it into one file with cat, and give that.");
        }
        if (Files.notExists(file)) {
            throw new TraceException("there is no such file.");
        }
        // The stream of Files.newInputStream seeks, which a pipe cannot.
        try (InputStream bytes = new FileInputStream(file.toFile())) {
            return read(new Lines(bytes));
        } catch (EOFException | ZipException e) {
            throw new TraceException("the gzip data is damaged or cut short. Copy the file again.", e);
        } catch (IOException e) {
            throw new TraceException("it cannot be read: " + e.getMessage(), e);
        }
    }

    private static Trace read(Lines lines) throws IOException, TraceException {
        Rows rows = new Rows();
        Format format = null;
        String first = null;
        int preamble = 0;
        for (String line = lines.next(); line != null && preamble <= MAX_PREAMBLE; line = lines.next()) {
            if (isBlankOrComment(line)) {
                continue;
            }
            first = first == null ? line : first;
            format = format == null ? recognise(line).orElse(null) : format;
            try {
                if (format == null) {
                    preamble++;
                    throw UnusableRow.unreadable("the history has not begun");
                }
                if (!format.isFurniture(line)) {
                    rows.add(format.read(line));
                }
            } catch (UnusableRow why) {
                rows.skip(lines.number(), why);
            }
        }
        if (format == null) {
            throw new TraceException(whatItIsInstead(first) + " " + KINDS);
        }
        return rows.toTrace(format.name());
    }

    private static boolean isBlankOrComment(String line) {
        String text = line.stripLeading();
        return text.isEmpty() || text.startsWith(";") || text.startsWith("#");
    }

    private static Optional<Format> recognise(String line) throws TraceException {
        Optional<Format> known = Swf.recognise(line)
                .or(() -> PbsAccounting.recognise(line))
                .or(() -> GridEngineAccounting.recognise(line));
        return known.isPresent() ? known : Sacct.recognise(line);
    }

    private static String whatItIsInstead(@Nullable String firstLine) {
        if (firstLine == null) {
            return "it is empty, or holds only comments.";
        }
        String line = firstLine.strip();
        if (line.chars().anyMatch(c -> c < '\t' || c == 0xFFFD)) {
            return "it is not text. If it is an archive or a spreadsheet, unpack it or save it as text.";
        }
        if (line.startsWith("=====")) {
            return "this looks like qacct's report. Use the file behind it, $SGE_ROOT/$SGE_CELL/common/accounting.";
        }
        if (line.startsWith("{") || line.startsWith("[") || line.startsWith("<")) {
            return "it is JSON or XML, which is not read.";
        }
        return "it is not a job history of a known kind; it begins " + Fields.quote(line) + ".";
    }
}
