package io.corewarden.executor.slurm;

import io.corewarden.bus.state.Node;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.SchedulerException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** A node in cores, which is how Slurm reserves it. */
record NodeCores(Node node, int cores, int threadsPerCore) {

    static NodeCores find(Client client, String name, boolean booksMemory) throws SchedulerException {
        List<Row> rows = client.sinfo().stream()
                .filter(row -> row.text(Field.NODES).equals(name))
                .toList();
        try {
            for (Node node : Rows.nodes(rows, booksMemory, new ArrayList<>())) {
                Row row = rows.get(0);
                int cores = row.count(Field.NODE_SOCKETS) * row.count(Field.NODE_CORES_PER_SOCKET);
                return new NodeCores(node, Math.max(1, cores), Math.max(1, row.count(Field.NODE_THREADS_PER_CORE)));
            }
        } catch (IllegalArgumentException e) {
            throw new RefusedException("Node " + name + " cannot be read: " + e.getMessage() + ".");
        }
        throw new RefusedException("Slurm has no node " + name + ".");
    }

    String name() {
        return node.name();
    }

    /** A site may count a core as one CPU, however many threads it has. */
    int coresFor(int cpus) {
        int cpusPerCore = Math.max(1, node.cpus() / cores);
        return (cpus + cpusPerCore - 1) / cpusPerCore;
    }

    /** The cores that these jobs run on here, or will go back to. */
    Set<Integer> of(Collection<SlurmJob> jobs, JobDetails details) throws SchedulerException {
        Set<Integer> used = new TreeSet<>();
        for (SlurmJob job : jobs) {
            details.cpuIds(job)
                    .orElseThrow(() -> new SchedulerException("The CPUs of job " + job.id() + " cannot be verified."))
                    .getOrDefault(name(), Set.of())
                    .forEach(cpu -> used.add(Integer.parseInt(cpu) / threadsPerCore));
        }
        return used;
    }
}
