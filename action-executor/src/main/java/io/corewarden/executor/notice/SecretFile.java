package io.corewarden.executor.notice;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A file of one line, read at each use, so that a secret can be changed without a restart. Not even its path is ever
 * shown: an admin may have written the secret in its place.
 */
public record SecretFile(Path path) {

    private static final int MAX_BYTES = 4096;

    /** The line, without its end. {@code key} names the setting in errors. */
    public String read(String key) throws DeliveryException {
        String problem;
        try {
            if (Files.isRegularFile(path) && Files.size(path) <= MAX_BYTES) {
                String text = new String(Files.readAllBytes(path), UTF_8).replaceFirst("[\r\n]+\\z", "");
                if (!text.isBlank() && text.lines().count() == 1) {
                    return text;
                }
                problem = "does not hold exactly one line. Put the secret alone in it.";
            } else {
                problem = "is missing, or is not a file of at most 4 KiB. Check the path.";
            }
        } catch (IOException e) {
            problem = "cannot be read. Let the server's account read it.";
        }
        throw DeliveryException.lasting("the " + key + " " + problem);
    }

    @Override
    public String toString() {
        return "(secret)";
    }
}
