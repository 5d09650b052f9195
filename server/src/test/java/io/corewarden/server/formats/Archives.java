package io.corewarden.server.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/** A site's directory in one small file. */
final class Archives {

    /** The configuration names this machine's ports and paths, and RocksDB's diary its kernel. */
    private static final Pattern LEFT_OUT = Pattern.compile("corewarden\\.yaml|data/cache/.*|.*/LOG(\\.old.*)?");

    private Archives() {}

    /** Fails if any file holds one of the {@code unwanted} texts. */
    static void pack(Path directory, Path archive, List<String> unwanted) throws IOException {
        try (Stream<Path> files = Files.walk(directory);
                ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive))) {
            zip.setLevel(Deflater.BEST_COMPRESSION);
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                String name = directory.relativize(file).toString();
                if (!LEFT_OUT.matcher(name).matches()) {
                    String content = name + Files.readString(file, ISO_8859_1);
                    assertThat(unwanted).as("in %s", name).noneMatch(content::contains);
                    zip.putNextEntry(new ZipEntry(name));
                    Files.copy(file, zip);
                }
            }
        }
    }

    /** Each file's checksum, by its path within the directory. */
    static Map<Path, Integer> contents(Path directory) throws IOException {
        Map<Path, Integer> contents = new TreeMap<>();
        try (Stream<Path> files = Files.walk(directory)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                contents.put(directory.relativize(file), Arrays.hashCode(Files.readAllBytes(file)));
            }
        }
        return contents;
    }

    /** Every file is its owner's alone, as the secrets among them were. */
    static void unpack(Path archive, Path directory) throws IOException {
        try (ZipInputStream zip = new ZipInputStream(Files.newInputStream(archive))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                Path file = directory.resolve(entry.getName());
                Files.createDirectories(file.getParent());
                Files.copy(zip, file);
                Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
            }
        }
    }
}
