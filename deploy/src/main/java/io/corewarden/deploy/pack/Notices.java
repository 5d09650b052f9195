package io.corewarden.deploy.pack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.cyclonedx.model.License;

/** The text that credits the libraries: a list, the notices in their jars, and each licence once. */
final class Notices {

    private static final String NOTICE = "(?i)(META-INF/(.*/)?)?[^/]*(LICEN[CS]E|NOTICE|COPYING)[^/]*(?<!\\.class)";

    private Notices() {}

    static String of(List<Library> libraries, Path tree) throws IOException {
        Map<String, String> list = new TreeMap<>();
        Map<String, Set<String>> sourcesOfTexts = new LinkedHashMap<>();
        for (Library library : libraries) {
            list.put(
                    library.name().toString(),
                    library.licences().stream().map(Notices::nameOf).collect(Collectors.joining("; ")));
            readNotices(library, sourcesOfTexts);
        }
        for (Library library : libraries) {
            for (License licence : library.licences()) {
                readLicence(licence, sourcesOfTexts);
            }
        }
        StringBuilder text = new StringBuilder("""
                This package holds the libraries below, under their own licences. The source of each is in Maven Central.
                """);
        if (Files.exists(tree.resolve("runtime"))) {
            text.append("""
                    It also holds part of OpenJDK %s, as built by %s, who publish its source.
                    That is under GPL 2 with the Classpath exception; its notices are in runtime/legal.
                    Where RocksDB is listed, its native code for other platforms has been taken out of its jar.
                    """.formatted(Runtime.version(), System.getProperty("java.vendor")));
        }
        list.forEach((library, licences) -> text.append("\n%-90s %s".formatted(library, licences)));
        sourcesOfTexts.forEach((notice, sources) ->
                text.append("\n\n" + "=".repeat(100) + "\n" + String.join("\n", sources) + "\n\n" + notice));
        return text + "\n";
    }

    private static String nameOf(License licence) {
        return licence.getId() != null
                ? licence.getId()
                : (licence.getName() + " " + Objects.requireNonNullElse(licence.getUrl(), "")).strip();
    }

    private static void readNotices(Library library, Map<String, Set<String>> sourcesOfTexts) throws IOException {
        try (ZipFile jar = new ZipFile(library.file().toFile())) {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                if (!entry.isDirectory() && entry.getName().matches(NOTICE)) {
                    add(jar.getInputStream(entry), library.name() + ", " + entry.getName(), sourcesOfTexts);
                }
            }
        }
    }

    /** CycloneDX's library has SPDX's texts. */
    private static void readLicence(License licence, Map<String, Set<String>> sourcesOfTexts) throws IOException {
        InputStream text = License.class.getResourceAsStream("/licenses/" + licence.getId() + ".txt");
        if (text != null) {
            add(text, licence.getId(), sourcesOfTexts);
        }
    }

    private static void add(InputStream text, String source, Map<String, Set<String>> sourcesOfTexts)
            throws IOException {
        try (text) {
            sourcesOfTexts
                    .computeIfAbsent(new String(text.readAllBytes(), UTF_8).strip(), unused -> new TreeSet<>())
                    .add(source);
        }
    }
}
