package io.corewarden.server.cli;

import io.corewarden.server.config.Host;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Runs commands in this JVM, as an ordinary user whose home and working directory are {@code directory}. */
record Shell(Path directory) {

    record Result(int exit, String out, String err) {}

    Shell configured(String yaml) throws IOException {
        Files.writeString(directory.resolve("corewarden.yaml"), yaml);
        return this;
    }

    Result run(String... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exit = run(out, err, args);
        return new Result(exit, out.toString(), err.toString());
    }

    int run(StringWriter out, StringWriter err, String... args) {
        Host host = new Host(Map.of("HOME", directory.toString()), directory, false, directory.resolve("absent.yaml"));
        return Cli.run(host, new Terminal(new PrintWriter(out), new PrintWriter(err)), args);
    }
}
