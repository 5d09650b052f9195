package io.corewarden.executor.pbs;

import io.corewarden.bus.text.NodeNames;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One vnode of {@code pbsnodes -av}. Most hosts have one; others have one for each socket besides.
 *
 * @param mom with its port, which tells apart the hosts of a test cluster on one machine
 * @param processors the logical CPUs that its MoM found; 0 if that has never reported
 * @param memoryBytes null if it states none
 * @param resources all that it has available
 * @param queue the only queue that it serves; empty if it is tied to none
 * @param jobs those that have CPUs booked on it, which suspended ones have not
 * @param limits whether an admin has limited how many jobs run on it
 * @param ourLimit the limit that {@link Fences} has set; null if there is none
 */
record Vnode(
        String name,
        String host,
        String mom,
        List<String> states,
        int processors,
        int cpus,
        int bookedCpus,
        @Nullable Long memoryBytes,
        long bookedMemoryBytes,
        Map<String, String> resources,
        String sharing,
        String queue,
        String partition,
        Comment comment,
        List<String> jobs,
        boolean reserved,
        boolean limits,
        @Nullable Integer ourLimit) {

    private static final Set<String> WORKING = Set.of("free", "job-busy", "job-exclusive", "job-sharing", "busy");

    private static final Set<String> SILENT = Set.of(
            "down",
            "state-unknown",
            "Stale",
            "stale",
            "unresolvable",
            "provisioning",
            "wait-provisioning",
            "sleep",
            "initializing");

    /** Throws {@link IllegalArgumentException} with what cannot be read. */
    static Vnode of(Stanza vnode) {
        if (vnode.get("state").isEmpty()) {
            throw Values.unreadable("state", "");
        }
        Map<String, String> resources = vnode.resources("resources_available");
        String mom = vnode.get("Mom").split(",", 2)[0];
        String memory = own(resources.get("mem"));
        String cpus = own(resources.getOrDefault("ncpus", vnode.attributes().get("np")));
        boolean ours = vnode.get("max_group_run").equals(Fences.TAG);
        return new Vnode(
                vnode.name(),
                resources.getOrDefault("host", mom.isEmpty() ? vnode.name() : mom),
                mom.isEmpty() ? "" : NodeNames.canonical(mom) + ":" + vnode.get("Port"),
                Stream.of(vnode.get("state").split(",", -1)).map(String::strip).toList(),
                Values.count("pcpus", vnode.attributes().getOrDefault("pcpus", "0")),
                cpus == null ? 0 : Values.count("resources_available.ncpus", cpus),
                Values.count("resources_assigned.ncpus", booked(vnode, "ncpus")),
                memory == null ? null : Values.bytes("resources_available.mem", memory),
                Values.bytes("resources_assigned.mem", booked(vnode, "mem")),
                resources,
                vnode.get("sharing"),
                vnode.get("queue"),
                vnode.get("partition"),
                Comment.parse(vnode.get("comment")),
                jobs(vnode.get("jobs")),
                vnode.has("resv"),
                vnode.has("max_user_run") || (!ours && (vnode.has("max_running") || vnode.has("max_group_run"))),
                ours ? Values.count("max_running", vnode.attributes().getOrDefault("max_running", "0")) : null);
    }

    /** {@code 7.head/0, 7.head/1, 9.head/2}: a job is there once for each of its CPUs. */
    private static List<String> jobs(String list) {
        Set<String> jobs = new LinkedHashSet<>();
        String last = "/";
        for (int at = 0, end; at < list.length(); at = end + 1) {
            at += list.charAt(at) == ' ' ? 1 : 0;
            end = list.indexOf(',', at);
            end = end < 0 ? list.length() : end;
            if (!list.startsWith(last, at)) {
                String job = Names.before('/', list.substring(at, end).strip());
                last = job + "/";
                if (Names.isJob(job)) {
                    jobs.add(job);
                }
            }
        }
        return List.copyOf(jobs);
    }

    boolean isOffline() {
        return states.contains("offline");
    }

    /** Whether an exclusive job has it. */
    boolean isTakenWhole() {
        return states.contains("job-exclusive");
    }

    /** Whether its MoM has reported, and still does. */
    boolean isInTouch() {
        return states.stream().noneMatch(SILENT::contains);
    }

    boolean isWorking() {
        return WORKING.containsAll(states);
    }

    /** Whether it would be working, were it not offline. */
    boolean isSound() {
        return states.stream().allMatch(state -> state.equals("offline") || WORKING.contains(state));
    }

    /** A value that begins with {@code @} is another vnode's, and is counted there. */
    private static @Nullable String own(@Nullable String value) {
        return value == null || value.startsWith("@") || value.equals("<various>") ? null : value;
    }

    /** PBS's books can go below zero. */
    private static String booked(Stanza vnode, String resource) {
        String value = own(vnode.attributes().get("resources_assigned." + resource));
        return value == null || value.startsWith("-") ? "0" : value;
    }
}
