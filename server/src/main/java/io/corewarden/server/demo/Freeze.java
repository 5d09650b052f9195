package io.corewarden.server.demo;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps processes stopped for as long as it is open. A stopped process cannot notice that the demo has been killed,
 * so a shell does: it continues them when its input ends, however that comes about.
 */
final class Freeze implements AutoCloseable {

    private static final String KEEPER =
            "trap '' INT HUP TERM PIPE; kill -s STOP \"$@\" && echo; read -r _; kill -s CONT \"$@\"";

    private final Process keeper;

    private Freeze(Process keeper) {
        this.keeper = keeper;
    }

    /** Returns once the signal is sent. */
    static Freeze of(List<Process> processes) throws IOException {
        List<String> command = new ArrayList<>(List.of("/bin/sh", "-c", KEEPER, "keeper"));
        processes.forEach(process -> command.add(String.valueOf(process.pid())));
        Freeze freeze =
                new Freeze(new ProcessBuilder(command).redirectErrorStream(true).start());
        if (freeze.keeper.getInputStream().read() != '\n') {
            freeze.close();
            throw new IOException("its processes could not be signalled");
        }
        return freeze;
    }

    @Override
    public void close() throws IOException {
        keeper.getOutputStream().close();
        keeper.onExit().join();
    }
}
