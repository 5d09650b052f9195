package io.corewarden.server.system;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** Stand-ins for a scheduler's commands. */
public final class Scripts {

    private Scripts() {}

    /** Writes the same shell script under each of the names. */
    public static void write(Path directory, String body, String... names) throws IOException {
        Files.createDirectories(directory);
        for (String name : names) {
            Files.setPosixFilePermissions(
                    Files.writeString(directory.resolve(name), "#!/bin/sh\n" + body + "\n"),
                    PosixFilePermissions.fromString("rwx------"));
        }
    }
}
