package io.corewarden.server.demo;

import java.util.List;

/**
 * One of the story's jobs. Each asks for one CPU.
 *
 * @param work shell commands that each of its processes repeats
 */
record Part(String user, String program, int processes, String work, boolean greedy, String description) {

    static final List<Part> ALL = List.of(
            new Part("alice", "solver", 4, ":", true, "starts 4 ranks, like a careless mpirun -n 4"),
            new Part("bob", "render", 1, ":", false, "runs one busy process"),
            new Part(
                    "carol",
                    "analyse",
                    1,
                    "n=0; while [ $n -lt 10000 ]; do n=$((n + 1)); done; sleep 0.2",
                    false,
                    "works in short bursts"));

    /** The loop watches the demo's process, so that it ends even if the demo is killed outright. */
    List<String> command() {
        String script = "printf %s >/proc/self/comm; while kill -0 %d; do %s; done"
                .formatted(program, ProcessHandle.current().pid(), work);
        return List.of("/bin/sh", "-c", script);
    }
}
