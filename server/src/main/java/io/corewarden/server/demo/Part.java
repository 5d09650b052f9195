package io.corewarden.server.demo;

import java.util.List;

/**
 * A job in one of the stories.
 *
 * @param work shell commands that each of its processes repeats
 */
record Part(String user, String program, int processes, String work, boolean greedy, String description) {

    private static final String BURST = "n=0; while [ $n -lt 10000 ]; do n=$((n + 1)); done; sleep 0.2";
    private static final String LONG_JOB = "runs on 1 CPU, and would for days";

    static final Part SOLVER = new Part("alice", "solver", 4, ":", true, "starts 4 ranks, like a careless mpirun -n 4");
    static final Part RENDER = new Part("bob", "render", 1, ":", false, "runs one busy process");
    static final Part ANALYSE = new Part("carol", "analyse", 1, BURST, false, "works in short bursts");
    static final Part SWEEP = new Part("alice", "sweep", 1, BURST, false, LONG_JOB);
    static final Part SCAN = new Part("bob", "scan", 1, BURST, false, LONG_JOB);
    static final Part RELAX = new Part("carol", "relax", 2, BURST, false, "waits for 2 CPUs");

    static final List<Part> ALL = List.of(SOLVER, RENDER, ANALYSE, SWEEP, SCAN, RELAX);

    /** The loop watches the demo's process, so that it ends even if the demo is killed outright. */
    List<String> command() {
        String script = "printf %s >/proc/self/comm; while kill -0 %d; do %s; done"
                .formatted(program, ProcessHandle.current().pid(), work);
        return List.of("/bin/sh", "-c", script);
    }
}
