package io.corewarden.benchmarks.poll;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;

/** Scripts in the place of a scheduler's commands, and the files that they print. */
record StandIns(Path directory) {

    interface Content {
        void writeTo(Writer out) throws IOException;
    }

    static final Map<String, String> ENVIRONMENT = Map.of("PATH", "/usr/bin:/bin");

    void file(String name, Content content) throws IOException {
        try (Writer out = Files.newBufferedWriter(directory.resolve(name))) {
            content.writeTo(out);
        }
    }

    /** It runs in the directory of the files. */
    void command(String name, String script) throws IOException {
        Path file = Files.writeString(directory.resolve(name), "#!/bin/sh\ncd \"${0%/*}\"\n" + script);
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }
}
