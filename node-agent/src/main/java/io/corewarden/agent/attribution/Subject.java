package io.corewarden.agent.attribution;

import io.corewarden.agent.proc.ProcFs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A process whose job is to be named.
 *
 * @param status the text of its status file
 * @param parent the verdict on its parent
 * @param earlier the last verdict on itself
 */
record Subject(
        int pid,
        int parentPid,
        int session,
        String name,
        int uid,
        long startTicks,
        String status,
        Verdict parent,
        Verdict earlier) {

    boolean isDaemon(String daemon, ProcFs proc) throws IOException {
        if (uid != 0 || !name.startsWith(daemon)) {
            return false;
        }
        // Anyone can copy the name, and a setuid program would carry it to uid 0.
        Path program = Files.readSymbolicLink(proc.resolve(pid + "/exe")).getFileName();
        return program != null && program.toString().startsWith(daemon);
    }
}
