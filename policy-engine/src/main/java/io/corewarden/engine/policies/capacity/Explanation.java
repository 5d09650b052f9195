package io.corewarden.engine.policies.capacity;

import static io.corewarden.engine.policies.Wording.cpus;

import io.corewarden.api.Finding;
import io.corewarden.api.Node;
import io.corewarden.api.NodePast;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** What is wrong with a group of like nodes, what it costs and what most likely did it. */
record Explanation(Drift drift, List<Node> nodes) {

    private static final int NAMED_IN_REASON = 3;
    private static final int NAMED_IN_EVIDENCE = 50;
    private static final double GIB = 1L << 30;
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm 'UTC'", Locale.ROOT).withZone(ZoneOffset.UTC);

    String reason() {
        return who() + " " + what() + (drift.returned() ? repair() : fall());
    }

    Finding withEvidence(Finding finding) {
        finding.evidence("cause", drift.cause().label())
                .evidence("nodeCount", nodes.size())
                .evidence("nodes", names(NAMED_IN_EVIDENCE))
                .evidence("advertised", drift.advertised())
                .evidence("cpusLost", all(drift.lost()))
                .evidence("cpusOver", all(drift.over()));
        if (drift.whole() > 0 && drift.cause() != Cause.CPUS_FELL) {
            finding.evidence("threads", drift.whole()).evidence("usableThreads", drift.usable());
        }
        fallen().flatMap(node -> past(node).fall())
                .ifPresent(fall -> finding.evidence("advertisedBefore", fall.cpusBefore()));
        return finding;
    }

    private String who() {
        if (nodes.size() == 1) {
            return nodes.get(0).name();
        }
        int more = nodes.size() - NAMED_IN_REASON;
        return "Each of " + nodes.size() + " nodes (" + String.join(", ", names(NAMED_IN_REASON))
                + (more > 0 ? " and " + more + " more" : "") + ")";
    }

    private String what() {
        String part = "advertises " + drift.advertised() + " of its " + cpus(drift.whole());
        return switch (drift.cause()) {
            case CORES_COUNTED ->
                drift.setByNode()
                        ? part + " because the cgroups hook is most likely counting cores instead of threads, which"
                                + " costs the cluster " + cpus(all(drift.lost()))
                                + "; setting use_hyperthreads to true in"
                                + " the hook's configuration mends that for good, while qmgr alone will not last, since"
                                + " the hook overwrites ncpus whenever MoM restarts or gets SIGHUP."
                        : part + ": its setting most likely counts cores instead of threads." + cost();
            case TOO_FEW_CPUS ->
                part
                        + (drift.setByNode()
                                ? ": the cgroups hook leaves CPUs out, or somebody has set the count by hand."
                                : ": its setting is most likely stale, or was meant for a smaller machine.")
                        + cost();
            case TOO_MANY_CPUS ->
                "advertises " + cpus(drift.advertised())
                        + (drift.whole() == 0
                                ? ", and the scheduler has found fewer there and gives it no jobs"
                                : " but has " + drift.whole() + " to run jobs on")
                        + ": its setting is most likely stale, or was meant for a larger machine." + cost();
            case OFFLINE_CPUS ->
                "has " + (drift.whole() - drift.usable()) + " of its " + cpus(drift.whole())
                        + " offline, and advertises " + drift.advertised() + "." + cost();
            case CPUSET ->
                "has " + cpus(drift.whole()) + ", of which a cpuset or an affinity mask leaves " + drift.usable()
                        + " to jobs, and advertises " + drift.advertised() + "." + cost();
            case CPUS_FELL ->
                "advertises " + cpus(drift.advertised()) + " where it had " + drift.whole()
                        + ": its setting was changed, or CPUs have gone offline." + cost();
        };
    }

    private String cost() {
        return (drift.lost() > 0 ? " That costs the cluster " + cpus(all(drift.lost())) + "." : "")
                + (drift.over() > 0
                        ? " Jobs can be granted " + cpus(all(drift.over()))
                                + " that they cannot have, and then slow each other down."
                        : "");
    }

    /** Of the first node that was seen to shrink. */
    private String fall() {
        Node node = fallen().orElse(null);
        if (node == null) {
            return "";
        }
        NodePast.Fall fall = past(node).fall().orElseThrow();
        long before = fall.memoryBytesBefore().orElse(0);
        long now = node.capacity().orElseThrow().memoryBytes().orElse(before);
        String memory = gib(now).equals(gib(before)) || now > before
                ? ""
                : ", and its memory has gone from " + gib(before) + " to " + gib(now)
                        + (drift.setByNode() ? " as the hook keeps a reserve" : "");
        return " " + subject(node) + " advertised " + fall.cpusBefore() + " until " + TIME.format(fall.time()) + memory
                + ".";
    }

    private String repair() {
        Node node = nodes.get(0);
        NodePast.Repair repair = past(node).repair().orElseThrow();
        return " " + subject(node) + " was set to " + cpus(repair.cpus()) + " at " + TIME.format(repair.time())
                + " and "
                + (drift.setByNode() ? "the hook" : "somebody or something")
                + " has changed it since, so Corewarden has given up repairing it.";
    }

    private String subject(Node node) {
        return nodes.size() == 1 ? "It" : node.name();
    }

    private Optional<Node> fallen() {
        return nodes.stream().filter(node -> past(node).fall().isPresent()).findFirst();
    }

    private List<String> names(int most) {
        return nodes.stream().map(Node::name).sorted().limit(most).toList();
    }

    private long all(int each) {
        return (long) each * nodes.size();
    }

    private static NodePast past(Node node) {
        return node.capacity().orElseThrow().past();
    }

    private static String gib(long bytes) {
        return String.format(Locale.ROOT, "%.1f GiB", bytes / GIB);
    }
}
