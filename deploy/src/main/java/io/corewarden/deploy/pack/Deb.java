package io.corewarden.deploy.pack;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.compress.archivers.ar.ArArchiveEntry;
import org.apache.commons.compress.archivers.ar.ArArchiveOutputStream;

/** A .deb: an ar archive of the format's version, the control files and the data. */
final class Deb {

    private static final Map<String, String> SCRIPTS = Map.of(
            "preinst", "case $1 in upgrade) stop_service ;; install) [ -z \"${2:-}\" ] || returning ;; esac",
            "postinst", "if [ \"$1\" = configure ] && [ -z \"${2:-}\" ]; then installed; else upgraded; fi",
            "prerm", "[ \"$1\" != remove ] || removing",
            "postrm", "case $1 in remove) removed ;; purge) purged ;; esac");

    private Deb() {}

    static void write(SystemPackage contents, Path out, Path work) throws IOException {
        Release release = contents.release();
        Path parts = Trees.emptied(work.resolve("deb"));
        Path version = Files.writeString(parts.resolve("debian-binary"), "2.0\n");
        Path control = parts.resolve("control.tar.gz");
        Path data = parts.resolve("data.tar.gz");
        Tar.write(controlFiles(contents, parts), release.time(), control);
        Tar.write(withParents(contents.items()), release.time(), data);
        String name = "%s_%s_%s.deb"
                .formatted(contents.product().packageName, release.packageVersion(), release.debianArchitecture());
        try (ArArchiveOutputStream deb = new ArArchiveOutputStream(Files.newOutputStream(out.resolve(name)))) {
            for (Path part : List.of(version, control, data)) {
                deb.putArchiveEntry(new ArArchiveEntry(String.valueOf(part.getFileName()), Files.size(part)));
                Files.copy(part, deb);
                deb.closeArchiveEntry();
            }
        }
    }

    private static List<Item> controlFiles(SystemPackage contents, Path parts) throws IOException {
        StringBuilder sums = new StringBuilder();
        long bytes = 0;
        for (Item item : contents.items()) {
            if (item instanceof Item.File file) {
                sums.append(
                        Trees.digest("MD5", file.source()) + "  " + file.path().substring(1) + "\n");
                bytes += Files.size(file.source());
            }
        }
        Map<String, String> texts = new TreeMap<>(Map.of("control", control(contents, bytes), "md5sums", "" + sums));
        SCRIPTS.forEach((name, call) -> texts.put(name, contents.script(call)));
        List<Item> items = new ArrayList<>(List.of(new Item.Directory("/")));
        for (Map.Entry<String, String> text : texts.entrySet()) {
            Path file = Files.writeString(parts.resolve(text.getKey()), text.getValue());
            items.add(new Item.File("/" + text.getKey(), file, SCRIPTS.containsKey(text.getKey())));
        }
        return items;
    }

    private static String control(SystemPackage contents, long bytes) {
        Product product = contents.product();
        return """
                Package: %s
                Version: %s
                Architecture: %s
                Maintainer: Corewarden <corewarden@localhost>
                Installed-Size: %d
                Depends: libc6 (>= %s), libstdc++6, zlib1g%s
                Section: admin
                Priority: optional
                Description: %s
                %s""".formatted(
                        product.packageName,
                        contents.release().packageVersion(),
                        contents.release().debianArchitecture(),
                        bytes / 1024,
                        contents.oldestGlibc(),
                        product == Product.AGENT ? ", passwd" : "",
                        product.summary,
                        product.description.indent(1));
    }

    /** Dpkg makes no directory that it is not given. */
    private static List<Item> withParents(List<Item> items) {
        Map<String, Item> all = new TreeMap<>();
        for (Item item : items) {
            all.put(item.path(), item);
            for (Path parent = Path.of(item.path()).getParent(); parent != null; parent = parent.getParent()) {
                all.putIfAbsent(parent.toString(), new Item.Directory(parent.toString()));
            }
        }
        return List.copyOf(all.values());
    }
}
