package io.corewarden.executor.pbs;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The settings of the server and its queues. {@code qrun -H} heeds none of them, so a loan must. */
record Rules(Stanza server, Map<String, Stanza> queues) {
    boolean isScheduling() {
        return server.isTrue("scheduling");
    }

    /** Whether suspending a job frees this resource in PBS's books. */
    boolean releasesOnSuspension(String resource) {
        String only = server.get("restrict_res_to_release_on_suspend");
        return only.isEmpty() || List.of(only.split(" *, *", -1)).contains(resource);
    }

    /** Why the scheduler would start or resume no job of the queue, whatever room there is. */
    Optional<String> whyClosed(String name) {
        Stanza queue = queues.get(name);
        if (!isScheduling()) {
            return Optional.of("scheduling is switched off");
        }
        if (queue == null || !isForExecution(queue)) {
            return Optional.of("its queue does not run jobs");
        }
        return queue.isTrue("started") ? Optional.empty() : Optional.of("its queue is not started");
    }

    /** The resources that a chunk gets where it does not name them. */
    Map<String, String> chunkDefaults(String name) {
        Map<String, String> defaults = new HashMap<>(server.resources("default_chunk"));
        Optional.ofNullable(queues.get(name)).ifPresent(queue -> defaults.putAll(queue.resources("default_chunk")));
        defaults.remove("nchunk");
        return defaults;
    }

    /** The queues whose jobs may run anywhere on the host. */
    List<String> queuesOf(Host host) {
        return queues.values().stream()
                .filter(queue -> isForExecution(queue) && !Names.isReservation(queue.name()))
                .filter(queue -> host.withCpus().stream().allMatch(vnode -> serves(vnode, queue)))
                .map(Stanza::name)
                .toList();
    }

    /** A queue with vnodes of its own uses only those, and nobody else does. */
    private static boolean serves(Vnode vnode, Stanza queue) {
        boolean tied = vnode.queue().isEmpty()
                ? !queue.isTrue("hasnodes")
                : vnode.queue().equals(queue.name());
        return tied && partition(vnode.partition()).equals(partition(queue.get("partition")));
    }

    private static String partition(String name) {
        return name.equals("pbs-default") ? "" : name;
    }

    private static boolean isForExecution(Stanza queue) {
        return queue.get("queue_type").equalsIgnoreCase("Execution");
    }
}
