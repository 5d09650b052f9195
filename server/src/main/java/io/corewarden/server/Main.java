package io.corewarden.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corewarden.server.cli.Cli;
import io.corewarden.server.cli.Terminal;
import io.corewarden.server.config.Host;
import io.quarkus.runtime.annotations.QuarkusMain;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;

/** Runs the command line. Quarkus starts only if a command starts it, so the other commands stay quick and quiet. */
@QuarkusMain
public final class Main {

    private Main() {}

    public static void main(String[] args) {
        Terminal terminal = new Terminal(writer(FileDescriptor.out), writer(FileDescriptor.err));
        System.exit(Cli.run(Host.current(), terminal, args));
    }

    /** Not through System.out, which would hide that the reader of a pipe has gone. */
    private static PrintWriter writer(FileDescriptor stream) {
        return new PrintWriter(new FileOutputStream(stream), true, UTF_8);
    }
}
