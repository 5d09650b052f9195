package io.corewarden.executor.saved;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.corewarden.executor.command.ChildProcesses;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.regex.Pattern;

/**
 * A command's output as it was printed, without what saving it may have added: a byte order mark, UTF-16, Windows'
 * line ends, and the command itself behind a prompt. Bytes that are not UTF-8 are replaced, as in a live poll.
 *
 * @param name for messages
 */
public record SavedFile(String name, String text) {

    private static final String PROMPT = "(?:\\[[^]\n]{1,200}+]|[\\w.-]{1,64}+@[^\\s$#]{1,200}+)?[$#] ";
    private static final Pattern PREAMBLE = Pattern.compile("\\A\uFEFF?(?:[ \\t]*+\n)*+(?:" + PROMPT + "[^\n]*+\n)?");

    public SavedFile {
        // Only where the first line ends so: elsewhere a carriage return is part of some user's text.
        int firstEnd = text.indexOf('\n');
        boolean windows = firstEnd > 0 && text.charAt(firstEnd - 1) == '\r';
        text = PREAMBLE.matcher(windows ? text.replace("\r\n", "\n") : text).replaceFirst("");
    }

    /** Refuses an empty file, which is also what a command that failed leaves behind. */
    public static SavedFile read(Path path) throws UnreadableListingException {
        byte[] bytes;
        try (InputStream in = Files.newInputStream(path)) {
            bytes = in.readNBytes(ChildProcesses.MAX_OUTPUT_BYTES + 1);
        } catch (NoSuchFileException e) {
            throw new UnreadableListingException(path + " does not exist");
        } catch (AccessDeniedException e) {
            throw new UnreadableListingException(path + " cannot be read: permission denied");
        } catch (IOException e) {
            throw new UnreadableListingException(path + " cannot be read: " + e.getMessage());
        }
        if (bytes.length > ChildProcesses.MAX_OUTPUT_BYTES) {
            throw new UnreadableListingException(path + " is larger than " + (ChildProcesses.MAX_OUTPUT_BYTES >> 20)
                    + " MiB, a limit that grows with -Xmx in COREWARDEN_JAVA_OPTS");
        }
        if (startsWith(bytes, 0x1F, 0x8B)) {
            throw new UnreadableListingException(path + " is compressed with gzip, and must be unpacked");
        }
        boolean wide = startsWith(bytes, 0xFF, 0xFE) || startsWith(bytes, 0xFE, 0xFF);
        SavedFile file = new SavedFile(path.toString(), new String(bytes, wide ? UTF_16 : UTF_8));
        if (file.text().isBlank()) {
            throw file.refused("is empty, so either nothing was listed or the command failed");
        }
        return file;
    }

    /** The error for this file. The cause follows its name, without a full stop: {@code "is cut short"}. */
    public UnreadableListingException refused(String cause) {
        return new UnreadableListingException(name + " " + cause);
    }

    private static boolean startsWith(byte[] bytes, int first, int second) {
        return bytes.length >= 2 && bytes[0] == (byte) first && bytes[1] == (byte) second;
    }
}
