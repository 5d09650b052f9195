package io.corewarden.server;

import io.corewarden.server.cli.Cli;
import io.corewarden.server.cli.Terminal;
import io.corewarden.server.config.Host;
import io.quarkus.runtime.annotations.QuarkusMain;

/** Runs the command line. Quarkus starts only if a command starts it, so the other commands stay quick and quiet. */
@QuarkusMain
public final class Main {

    private Main() {}

    public static void main(String[] args) {
        Terminal terminal = Terminal.ofThisProcess();
        System.exit(Cli.run(Host.current(), terminal, args));
    }
}
