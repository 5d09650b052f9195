package io.corewarden.benchmarks.agent;

import static io.corewarden.benchmarks.agent.Checks.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.corewarden.bus.proto.Claim;
import io.corewarden.bus.proto.NodeSample;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Eight jobs that share a node's processes. Only their environment names them, which costs the agent more than a
 * cgroup does.
 *
 * @param idleThreads in each process that is not active; an active one has four
 * @param replaceEvery how often each job replaces one of its processes; zero for never
 */
record Crowd(int processes, int active, int idleThreads, Duration interval, Duration replaceEvery) {

    static final int THREADS = 4;
    static final List<String> PROGRAMS =
            List.of("vasp_std", "gmx_mpi", "python3.11", "lmp", "cp2k.psmp", "wrf.exe", "simpleFoam", "pw.x");

    private static final int FIRST_JOB = 4_815_162;

    void startOn(Node node) throws IOException, InterruptedException {
        List<Process> jobs = new ArrayList<>();
        for (String program : PROGRAMS) {
            jobs.add(node.startInJob(
                    Integer.toString(FIRST_JOB + 37 * jobs.size()),
                    node.program("crowd"),
                    program,
                    processes / PROGRAMS.size(),
                    active / PROGRAMS.size(),
                    idleThreads,
                    interval.toMillis(),
                    replaceEvery.toMillis()));
        }
        for (Process job : jobs) {
            require("ready".equals(job.inputReader(UTF_8).readLine()), "The load did not start");
        }
    }

    /** What a sweep reads if it leaves nothing out. */
    int reads() {
        return processes + active * THREADS;
    }

    /** Insists that no sample is missing, and that each has every process in its job. */
    void checkSeenIn(List<NodeSample> samples) {
        for (int i = 0; i < samples.size(); i++) {
            NodeSample sample = samples.get(i);
            require(sample.getSequence() == i + 1, "Sample " + (i + 1) + " is missing");
            List<Claim> jobs = sample.getClaimsList().stream()
                    .filter(claim -> !claim.getJob().isEmpty())
                    .toList();
            int seen = jobs.stream().mapToInt(Claim::getProcesses).sum();
            require(
                    jobs.size() == PROGRAMS.size() && seen >= processes,
                    "Sample %d has %d processes in %d jobs".formatted(i + 1, seen, jobs.size()));
        }
    }
}
