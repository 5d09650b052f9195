package io.corewarden.simulator;

import io.corewarden.bus.proto.Claim;
import io.corewarden.bus.proto.Evidence;
import io.corewarden.bus.proto.NodeSample;
import io.corewarden.bus.proto.ProcessSample;
import io.corewarden.bus.proto.Topology;
import io.corewarden.bus.sample.Samples;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** The samples that an agent would send from an imaginary node, whose CPUs are shared out by appetite. */
public record SimulatedAgent(String node, int cores, int threadsPerCore, long memoryBytes) {

    static final long MEMORY_BYTES = 16L << 30;

    /** A workload on this node; {@code job} is empty for a stray. */
    public record Tenant(String job, String user, int grantedCores, Workload workload) {}

    public NodeSample sample(Instant end, Duration interval, List<Tenant> tenants) {
        int threads = cores * threadsPerCore;
        long resident = tenants.stream()
                .mapToLong(tenant -> tenant.workload().memoryBytes())
                .sum();
        NodeSample.Builder sample = NodeSample.newBuilder()
                .setFormat(Samples.FORMAT)
                .setNode(node)
                .setBootId("simulated")
                .setUptimeMillis(end.toEpochMilli())
                .setElapsedMillis((int) interval.toMillis())
                .setMemoryTotalKib(memoryBytes / 1024)
                .setMemoryAvailableKib(Math.max(0, memoryBytes - resident) / 1024)
                .setTopology(Topology.newBuilder()
                        .setSockets(1)
                        .setCores(cores)
                        .setOnlineThreads(threads)
                        .setPresentThreads(threads));
        double served =
                Math.min(1, threads / tenants.stream().mapToDouble(this::reach).sum());
        for (Tenant tenant : tenants) {
            add(sample, tenant, reach(tenant) * served);
        }
        return sample.build();
    }

    private double reach(Tenant tenant) {
        Workload workload = tenant.workload();
        return workload.confined()
                ? Math.min(workload.cpus(), tenant.grantedCores() * threadsPerCore)
                : workload.cpus();
    }

    private static void add(NodeSample.Builder sample, Tenant tenant, double used) {
        Workload workload = tenant.workload();
        double usedMillis = used * sample.getElapsedMillis();
        double demandMillis = workload.demandWhenUsing(used) * sample.getElapsedMillis();
        for (int rank = 0; rank < workload.processes() && sample.getProcessesCount() < Samples.MAX_PROCESSES; rank++) {
            sample.addProcesses(ProcessSample.newBuilder()
                    .setPid(1000 + sample.getProcessesCount())
                    .setName(workload.program())
                    .setClaim(sample.getClaimsCount())
                    .setThreads(workload.threads())
                    .setUsedMillis((int) (usedMillis / workload.processes()))
                    .setWaitMillis((int) ((demandMillis - usedMillis) / workload.processes())));
        }
        sample.addClaims(Claim.newBuilder()
                .setJob(tenant.job())
                .setUser(tenant.user())
                .setUid(1000 + Math.floorMod(tenant.user().hashCode(), 60_000))
                .setEvidence(tenant.job().isEmpty() ? Evidence.EVIDENCE_NONE : Evidence.EVIDENCE_CGROUP)
                .setUsedMicros(Math.round(usedMillis * 1000))
                .setDemandMicros(Math.round(demandMillis * 1000))
                .setResidentKib(workload.memoryBytes() / 1024)
                .setProcesses(workload.processes())
                .setThreads(workload.processes() * workload.threads()));
    }
}
