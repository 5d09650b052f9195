package io.corewarden.deploy.pack;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The part of this JDK that a product needs. */
final class JavaRuntime {

    /** The agent's, and so the server's too: Kafka's client with TLS and each kind of SASL, and the metrics. */
    private static final List<String> MODULES = List.of(
            "java.logging",
            "java.naming",
            "java.security.sasl",
            "jdk.crypto.ec",
            "jdk.httpserver",
            "jdk.management",
            "jdk.security.auth",
            "jdk.security.jgss",
            "jdk.unsupported");

    /** Windows, fonts and sound, which would need a desktop's libraries. */
    private static final String UNUSED = "glob:/java.desktop/lib/*.so";

    private static final Pattern GLIBC = Pattern.compile("GLIBC_2\\.(\\d+)");

    private JavaRuntime() {}

    static void link(Product product, Path directory) throws IOException {
        List<String> modules = new ArrayList<>(MODULES);
        modules.addAll(product.ownModules);
        Programs.run(new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "jlink").toString(),
                "-J-XX:TieredStopAtLevel=1",
                "--add-modules=" + String.join(",", modules),
                "--exclude-files=" + UNUSED,
                "--strip-debug",
                "--no-header-files",
                "--no-man-pages",
                Runtime.version().feature() < 21 ? "--compress=2" : "--compress=zip-6",
                "--output=" + directory));
        // The JDK's own classes. This archive holds at any path, and the products' are layered on it.
        Programs.run(new ProcessBuilder(directory.resolve("bin/java").toString(), "-Xshare:dump", "-Xmx128m"));
    }

    /** The oldest GNU C library on which it runs, which depends on where the JDK was built. */
    static String oldestGlibc(Path directory) throws IOException {
        int minor = 0;
        for (Path file : Trees.files(directory)) {
            if (file.toString().endsWith(".so") || file.endsWith("bin/java")) {
                Matcher version = GLIBC.matcher(Files.readString(file, ISO_8859_1));
                while (version.find()) {
                    minor = Math.max(minor, Integer.parseInt(version.group(1)));
                }
            }
        }
        return "2." + minor;
    }
}
