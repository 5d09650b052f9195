package io.corewarden.bus;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** A file with a secret on each line: the one to use first, and then those that are still, or already, accepted. */
public final class SecretLines {

    public static final int MAX_SECRETS = 8;
    public static final int MAX_BYTES = 64 * 1024;

    /** Hex, Base64 and letters all fit, and nothing in it needs quoting anywhere. */
    private static final Pattern SECRET = Pattern.compile("[A-Za-z0-9+/=_.-]{32,256}");

    private static final String CURE = "Make a line for it with: openssl rand -hex 32";

    private SecretLines() {}

    /** Fails with a message that names the cause and the cure, and never a secret. */
    public static List<String> read(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new IllegalArgumentException("it is larger than " + MAX_BYTES / 1024 + " KiB");
            }
            return parse(new String(bytes, UTF_8));
        } catch (NoSuchFileException e) {
            // The name is left out, since an admin may have written the secret in its place.
            throw new IOException("no such file. Check the path. " + CURE, null);
        } catch (AccessDeniedException e) {
            throw new IOException(file + ": permission denied. Let the server's account read it.", e);
        } catch (IOException | IllegalArgumentException e) {
            throw new IOException(file + " cannot be used: " + e.getMessage() + ". " + CURE, e);
        }
    }

    /** Throws an {@link IllegalArgumentException} with the cause. */
    public static List<String> parse(String text) {
        List<String> lines = (text.startsWith("\uFEFF") ? text.substring(1) : text)
                .lines()
                .map(String::strip)
                .toList();
        for (int i = 0; i < lines.size(); i++) {
            if (holdsSomething(lines.get(i)) && !SECRET.matcher(lines.get(i)).matches()) {
                throw new IllegalArgumentException("line " + (i + 1) + " is not 32 to 256 letters, digits and +/=_.-");
            }
        }
        List<String> secrets =
                lines.stream().filter(SecretLines::holdsSomething).distinct().toList();
        if (secrets.isEmpty() || secrets.size() > MAX_SECRETS) {
            throw new IllegalArgumentException("it must hold 1 to " + MAX_SECRETS + " secrets, one a line");
        }
        return secrets;
    }

    private static boolean holdsSomething(String line) {
        return !line.isEmpty() && !line.startsWith("#");
    }
}
