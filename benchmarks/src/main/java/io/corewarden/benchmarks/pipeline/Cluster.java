package io.corewarden.benchmarks.pipeline;

import io.corewarden.bus.proto.Claim;
import io.corewarden.bus.proto.Evidence;
import io.corewarden.bus.proto.NodeSample;
import io.corewarden.bus.proto.ProcessSample;
import io.corewarden.bus.proto.Topology;
import io.corewarden.bus.sample.Samples;
import io.corewarden.bus.state.Allocation;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.IntPredicate;

/**
 * A full cluster, as a function of time. Each node has ten slots, whose jobs keep its 128 CPUs busy with a process
 * each. A job runs for an hour, and then another takes its slot. Nodes sweep evenly over the interval.
 *
 * @param beganMillis on a window's boundary
 */
record Cluster(int nodes, long beganMillis, int intervalMillis) {

    static final int PROCESSES_A_NODE = 128;
    static final int JOBS_A_NODE = 10;

    private static final int JOB_SECONDS = 3600;
    private static final List<String> PROGRAMS =
            List.of("vasp_std", "gmx_mpi", "lmp_mpi", "wrf.exe", "cp2k.psmp", "simpleFoam", "namd3");

    /** One run of one job. */
    record Job(int id, int uid, int cpus, long startSecond) {
        String user() {
            return "user" + uid;
        }

        long endSecond() {
            return startSecond + JOB_SECONDS;
        }
    }

    int slots() {
        return nodes * JOBS_A_NODE;
    }

    int windowMillis() {
        return 3 * intervalMillis;
    }

    static String name(int node) {
        return "node" + (100_000 + node);
    }

    static int nodeOf(int slot) {
        return slot / JOBS_A_NODE;
    }

    Job jobIn(int slot, long millis) {
        long offset = slot * 7919L % JOB_SECONDS;
        long hour = (millis / 1000 + offset) / JOB_SECONDS;
        int id = (int) (1_000_000 + hour % 100 * slots() + slot);
        int user = new SplittableRandom(id).nextInt(Math.max(3, nodes / 10));
        return new Job(id, 2000 + user, slot % JOBS_A_NODE < 8 ? 13 : 12, hour * JOB_SECONDS - offset);
    }

    /** When the node ends that sweep. */
    long dueMillis(int node, long round) {
        return beganMillis + round * intervalMillis + (long) node * intervalMillis / nodes;
    }

    Allocation allocation(int node, long millis) {
        List<Allocation.Grant> grants = new ArrayList<>();
        for (int slot = node * JOBS_A_NODE; nodeOf(slot) == node; slot++) {
            Job job = jobIn(slot, millis);
            String id = Integer.toString(job.id());
            grants.add(
                    new Allocation.Grant(id, "0-" + job.startSecond(), id, job.user(), (long) job.uid(), job.cpus()));
        }
        return new Allocation(name(node), PROCESSES_A_NODE, 0, grants);
    }

    /** The same figures every time. A job in a {@code greedy} slot wants twice its CPUs. */
    NodeSample sample(int node, long round, IntPredicate greedy) {
        long due = dueMillis(node, round);
        SplittableRandom random = new SplittableRandom(round * nodes + node);
        NodeSample.Builder sample = NodeSample.newBuilder()
                .setFormat(Samples.FORMAT)
                .setNode(name(node))
                .setBootId(new UUID(node * 0x9E3779B97F4A7C15L, node * 0xBF58476D1CE4E5B9L).toString())
                .setSequence(round + 1)
                .setUptimeMillis(864_000_000 + round * intervalMillis)
                .setElapsedMillis(intervalMillis)
                .setSentEpochMillis(due)
                .setMemoryTotalKib(512L << 20)
                .setMemoryAvailableKib((200L << 20) + random.nextInt(1 << 20))
                .setTopology(Topology.newBuilder()
                        .setOnlineThreads(PROCESSES_A_NODE)
                        .setPresentThreads(PROCESSES_A_NODE)
                        .setAllowedThreads(PROCESSES_A_NODE)
                        .setCores(PROCESSES_A_NODE)
                        .setSockets(2));
        List<ProcessSample> processes = new ArrayList<>(PROCESSES_A_NODE);
        for (int slot = node * JOBS_A_NODE; nodeOf(slot) == node; slot++) {
            sample.addClaims(claim(jobIn(slot, due), slot % JOBS_A_NODE, greedy.test(slot), random, processes));
        }
        processes.sort((one, other) -> other.getUsedMillis() - one.getUsedMillis());
        int daemons = random.nextInt(4 * intervalMillis);
        return sample.addAllProcesses(processes)
                .addClaims(Claim.newBuilder()
                        .setUser("root")
                        .setUsedMicros(daemons)
                        .setDemandMicros(daemons)
                        .setResidentKib(900_000)
                        .setProcesses(870))
                .build();
    }

    private Claim claim(Job job, int index, boolean greedy, SplittableRandom random, List<ProcessSample> processes) {
        long usedMillis = 0;
        long waitMillis = 0;
        for (int rank = 0; rank < job.cpus(); rank++) {
            int used = intervalMillis - 10 * random.nextInt(intervalMillis / 100);
            int wait = (greedy ? intervalMillis : 0) + random.nextInt(intervalMillis / 25);
            processes.add(ProcessSample.newBuilder()
                    .setPid(100_000 + job.id() % 100_000 * 32 + rank)
                    .setName(rank == 0 ? "python3" : PROGRAMS.get(job.id() % PROGRAMS.size()))
                    .setClaim(index)
                    .setUsedMillis(used)
                    .setWaitMillis(wait)
                    .setThreads(4)
                    .build());
            usedMillis += used;
            waitMillis += wait;
        }
        return Claim.newBuilder()
                .setJob(Integer.toString(job.id()))
                .setUid(job.uid())
                .setUser(job.user())
                .setEvidence(Evidence.EVIDENCE_CGROUP)
                .setUsedMicros(1000 * usedMillis)
                .setDemandMicros(1000 * (usedMillis + waitMillis))
                .setResidentKib((20 << 20) + random.nextInt(1 << 20))
                .setProcesses(job.cpus() + 2)
                .setThreads(4 * job.cpus() + 2)
                .build();
    }
}
