package io.corewarden.executor.pbs;

import java.util.Collection;
import java.util.List;

/** What is free on one vnode. */
record Room(int cpus, long memoryBytes) {
    private static final long UNBOOKED = Long.MAX_VALUE / 2;

    static Room on(Vnode vnode) {
        Long memory = vnode.memoryBytes();
        return new Room(
                vnode.isTakenWhole() ? 0 : vnode.cpus() - vnode.bookedCpus(),
                memory == null ? UNBOOKED : memory - vnode.bookedMemoryBytes());
    }

    /** Once these running jobs are suspended. */
    static Room on(Vnode vnode, Collection<PbsJob> leaving, boolean freeingMemory) {
        List<String> ids = leaving.stream().map(PbsJob::id).toList();
        Room now = on(vnode);
        int cpus = vnode.cpus() - vnode.bookedCpus();
        long memory = now.memoryBytes;
        for (PbsJob job : leaving) {
            for (Seat seat : job.seatsOn(vnode)) {
                cpus += seat.cpus();
                memory += freeingMemory ? seat.memoryBytes() : 0;
            }
        }
        return new Room(vnode.isTakenWhole() && !ids.containsAll(vnode.jobs()) ? 0 : cpus, memory);
    }

    /** What a suspended job needs there in order to go on. */
    static Room neededBy(PbsJob job, Vnode vnode) {
        List<Seat> seats = job.seatsOn(vnode);
        boolean whole = Hosts.has(job, vnode, "exclhost") || (!seats.isEmpty() && Hosts.has(job, vnode, "excl"));
        return new Room(
                whole ? vnode.cpus() : Seat.cpusOf(seats),
                job.keepsItsMemory()
                        ? 0
                        : seats.stream().mapToLong(Seat::memoryBytes).sum());
    }

    boolean holds(Room needed) {
        return (needed.cpus == 0 || needed.cpus <= cpus)
                && (needed.memoryBytes == 0 || needed.memoryBytes <= memoryBytes);
    }

    Room less(Room taken) {
        return new Room(cpus - taken.cpus, memoryBytes - taken.memoryBytes);
    }
}
