package io.corewarden.bus;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corewarden.bus.sample.SampleKey;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The file that {@code corewarden enroll} writes: all that a client needs to connect. It is a Kafka client
 * properties file with a few keys of our own, so Kafka's tools accept it too.
 *
 * @param node the one node it was issued for; null for a fleet, and for other roles than agent
 * @param key what an agent signs its samples with
 */
public record Credential(
        BusAddress bus,
        String role,
        @Nullable String node,
        @Nullable SampleKey key) {

    public static final int MAX_BYTES = 256 * 1024;

    private static final String FORMAT = "1";
    private static final String OURS = "corewarden.";
    private static final String FORMAT_KEY = "corewarden.format";
    private static final String CLUSTER = "corewarden.cluster";
    private static final String ROLE = "corewarden.role";
    private static final String NODE = "corewarden.node";
    private static final String KEY = "corewarden.signing-key";
    private static final String CURE = "Make one on the server with: corewarden enroll --out FILE";

    public Credential(BusAddress bus, String role, @Nullable String node) {
        this(bus, role, node, null);
    }

    public Credential signingWith(SampleKey key) {
        return new Credential(bus, role, node, key);
    }

    /** Reads a credential, or fails with a message that names the file, the cause and the cure. */
    public static Credential read(Path file) throws IOException {
        Properties parsed = new Properties();
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new IOException("it is larger than " + MAX_BYTES / 1024 + " KiB");
            }
            String text = new String(bytes, UTF_8);
            parsed.load(new StringReader(text.startsWith("\uFEFF") ? text.substring(1) : text));
        } catch (NoSuchFileException e) {
            throw new IOException(file + ": no such credential file. " + CURE, e);
        } catch (AccessDeniedException e) {
            throw new IOException(file + ": permission denied. Run as the file's owner, or change its owner.", e);
        } catch (IOException | IllegalArgumentException e) {
            throw new IOException(file + " cannot be read as a credential: " + e.getMessage() + ". " + CURE, e);
        }
        Map<String, String> properties = new TreeMap<>();
        parsed.stringPropertyNames()
                .forEach(name -> properties.put(name, parsed.getProperty(name).strip()));
        String format = properties.getOrDefault(FORMAT_KEY, FORMAT);
        if (!format.equals(FORMAT)) {
            throw new IOException(file + " " + Format.later(format, FORMAT)
                    + ". Upgrade this program, or enroll again with the release that it has.");
        }
        String cluster = properties.remove(CLUSTER);
        String role = properties.remove(ROLE);
        String node = properties.remove(NODE);
        String key = properties.remove(KEY);
        properties.keySet().removeIf(name -> name.startsWith(OURS));
        if (cluster == null || !properties.containsKey("bootstrap.servers")) {
            throw new IOException(
                    file + " is not a credential: it needs " + CLUSTER + " and bootstrap.servers. " + CURE);
        }
        try {
            return new Credential(
                    new BusAddress(cluster, properties),
                    role == null ? "agent" : role,
                    node,
                    key == null ? null : SampleKey.parse(key, node));
        } catch (IllegalArgumentException e) {
            throw new IOException(file + " cannot be read as a credential: " + e.getMessage() + ". " + CURE, e);
        }
    }

    /** The file's content. It holds a secret. */
    public String toFileText() {
        Map<String, String> all = new TreeMap<>(bus.properties());
        all.put(FORMAT_KEY, FORMAT);
        all.put(CLUSTER, bus.cluster());
        all.put(ROLE, role);
        if (node != null) {
            all.put(NODE, node);
        }
        if (key != null) {
            all.put(KEY, key.toText());
        }
        StringBuilder text = new StringBuilder("# A Corewarden credential. Keep it readable by its owner alone.\n");
        all.forEach((name, value) -> text.append(name)
                .append('=')
                .append(value.strip().replace("\\", "\\\\").replace("\r", "").replace("\n", "\\n"))
                .append('\n'));
        return text.toString();
    }
}
