package io.corewarden.server.limits;

import io.corewarden.server.system.Program;
import java.io.IOException;
import java.nio.file.Path;

/** The packaged product under the heap that docs/limits.md promises is enough. It ends if that runs out. */
final class Capped {

    private Capped() {}

    static Program start(Path directory, String... arguments) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(Program.corewarden(arguments)).directory(directory.toFile());
        builder.environment().put("COREWARDEN_JAVA_OPTS", "-Xmx256m -XX:+ExitOnOutOfMemoryError");
        builder.environment().put("HOME", directory.toString());
        return new Program("limits-" + arguments[0], builder);
    }
}
