package io.corewarden.server.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corewarden.bus.Format;
import io.corewarden.server.broker.SecretFiles;
import java.io.IOException;
import java.io.InputStream;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The version of the data directory as a whole: what lies where, and the broker's logs, accounts and keys. */
final class DataFormat {

    private static final String FILE = "format";
    private static final int VERSION = 1;
    private static final Pattern LINE = Pattern.compile("corewarden-data (\\d{1,9})");

    private DataFormat() {}

    /**
     * Marks a directory that has no version yet. Call it before anything else there is touched.
     *
     * @throws StartException if this release must leave the directory alone
     */
    static void require(Path directory) {
        Path file = directory.resolve(FILE);
        try {
            try (InputStream in = Files.newInputStream(file)) {
                check(new String(in.readNBytes(64), UTF_8), directory);
            } catch (NoSuchFileException unmarked) {
                SecretFiles.directory(directory);
                SecretFiles.replace(file, "corewarden-data " + VERSION + "\n");
            }
        } catch (IOException e) {
            // Each role says what it cannot keep there, and a full disk must not keep the executor down.
            System.getLogger(DataFormat.class.getName()).log(Level.DEBUG, "Could not use " + file, e);
        }
    }

    private static void check(String text, Path directory) {
        Matcher line = LINE.matcher(text);
        if (!line.find()) {
            throw new StartException(directory.resolve(FILE) + " does not give the data's format. If data-dir is right"
                    + " and no later release has used it, delete that file.");
        }
        if (Integer.parseInt(line.group(1)) > VERSION) {
            throw new StartException(directory + " " + Format.later(line.group(1), VERSION)
                    + ". Nothing was changed. Run that release, or put back a backup from before the upgrade.");
        }
    }
}
