package io.corewarden.engine.policies.capacity;

import io.corewarden.api.Capacity;
import io.corewarden.api.Node;
import java.util.Optional;

/** The lasting fix, in the scheduler's own commands, with one node of the group as the example. */
record Cure(Drift drift, Node node) {

    private static final String HOOK = "hook pbs_cgroups application/x-config default";

    /**
     * @param mending whether any node of the group is to be repaired
     * @param obstacle why none is, though the site wants repairs
     */
    String advice(boolean mending, Optional<String> obstacle) {
        String repair = mending
                ? " Repair is on, so Corewarden will try to set the count to " + drift.usable() + ", once."
                : obstacle.map(why -> " Corewarden cannot repair this, since " + why + ".")
                        .orElse("");
        return fix() + repair + " If the difference is meant, add {nodes: ['" + node.name() + "'], cause: "
                + drift.cause().label() + "} to policies.capacity.accept.";
    }

    private String fix() {
        return switch (drift.cause()) {
            case OFFLINE_CPUS ->
                "On the node, 'lscpu -e' shows which CPUs are offline, and dmesg whether a fault took them."
                        + " 'chcpu -e LIST' brings them back until the next boot; for good, remove nosmt or maxcpus from"
                        + " the kernel's command line, or the script that turns them off. Then restart " + daemon()
                        + ".";
            case CPUSET ->
                "On the node, 'grep Cpus_allowed_list /proc/$(pgrep -o " + daemon() + ")/status' shows the CPUs that"
                        + " jobs inherit. Remove AllowedCPUs or CPUAffinity from its systemd unit or slice, isolcpus from"
                        + " the kernel's command line, or the container's limit. Then restart " + daemon() + ".";
            case CORES_COUNTED ->
                drift.setByNode() ? editHook("set use_hyperthreads to true and ncpus_are_cores to false") : setCount();
            case TOO_FEW_CPUS -> drift.setByNode() ? editHook("check exclude_cpus and use_hyperthreads") : setCount();
            case TOO_MANY_CPUS -> setCount();
            case CPUS_FELL -> "See with 'lscpu' on the node whether it still has them. If so: " + setCount();
        };
    }

    private String editHook(String change) {
        return "As root on the PBS server, run \"qmgr -c 'export " + HOOK + "' > cgroups.json\", " + change
                + " in that file, load it with \"qmgr -c 'import " + HOOK + " cgroups.json'\", and restart pbs_mom on"
                + " the nodes. If the hook is disabled, the value that it left stays until you "
                + (isSettable() ? "run " + qmgr() : "correct resources_available.ncpus of each vnode") + ".";
    }

    private String setCount() {
        String name = node.name();
        return switch (scheduler()) {
            case "pbs" ->
                isSettable()
                        ? "Run " + qmgr() + ", and correct the script that creates the node. Do not unset ncpus: the"
                                + " node then shows the right count and still fills at the wrong one."
                        : "Correct resources_available.ncpus of the vnodes of " + name + " ('pbsnodes -av' lists them),"
                                + " and the MoM's vnode definition file if it has one.";
            case "slurm" ->
                "Run 'slurmd -C' on the node, put its figures in the NodeName line of " + name + " in slurm.conf,"
                        + " and restart slurmctld and slurmd; scontrol cannot change them. If the node is drained, then"
                        + " run 'scontrol update NodeName=" + name + " State=RESUME'.";
            case "gridengine" ->
                "Run 'qconf -mattr queue slots " + drift.usable() + " "
                        + (node.queues().size() == 1 ? node.queues().get(0) : "QUEUE") + "@" + name
                        + "', and check that"
                        + " neither slots in 'qconf -se " + name
                        + "' nor a quota in 'qconf -srqs' gives another count.";
            default -> "Set the node's CPU count to " + drift.usable() + " in the scheduler's configuration.";
        };
    }

    private String qmgr() {
        return "\"qmgr -c 'set node " + node.name() + " resources_available.ncpus=" + drift.usable() + "'\"";
    }

    private String daemon() {
        return switch (scheduler()) {
            case "pbs" -> "pbs_mom";
            case "slurm" -> "slurmd";
            case "gridengine" -> "sge_execd";
            default -> "the scheduler's daemon";
        };
    }

    private boolean isSettable() {
        return !node.capacity().orElseThrow().shows(Capacity.Sign.NOT_SETTABLE);
    }

    private String scheduler() {
        return node.capacity().orElseThrow().scheduler();
    }
}
