package io.corewarden.deploy.pack;

import java.nio.file.Path;
import java.time.Instant;

/**
 * One making of the packages.
 *
 * @param time of every file, in whole seconds: each format keeps those, and a class archive holds only while its jars
 *     have the times that it saw
 */
record Release(Path checkout, String version, Instant time) {

    /** A tilde sorts before the release itself. */
    String packageVersion() {
        return version.replace('-', '~');
    }

    /** This machine's, in the kernel's spelling. */
    String processor() {
        String processor = System.getProperty("os.arch");
        return processor.equals("amd64") ? "x86_64" : processor;
    }

    String debianArchitecture() {
        return switch (processor()) {
            case "x86_64" -> "amd64";
            case "aarch64" -> "arm64";
            case "ppc64le" -> "ppc64el";
            default -> processor();
        };
    }
}
