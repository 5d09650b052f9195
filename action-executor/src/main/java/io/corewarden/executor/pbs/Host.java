package io.corewarden.executor.pbs;

import io.corewarden.bus.state.Capacity;
import io.corewarden.bus.state.Capacity.Sign;
import io.corewarden.bus.state.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The vnodes of one machine, which Corewarden takes together as a node. */
record Host(String name, List<Vnode> vnodes) {
    /** These say which vnode it is, or are amounts whatever they look like. */
    private static final Set<String> NO_FEATURES = Set.of("host", "vnode", "ncpus", "mem", "vmem", "hpmem");

    /** What the autoscalers of Azure CycleCloud, PBS Cloud and AWS's SOCA put on the nodes that they make. */
    private static final Set<String> IN_A_CLOUD =
            Set.of("ccnodeid", "nodearray", "cloud_scenario", "cloud_node_instance_type", "instance_id");

    /** A MoM by itself reports neither. */
    private static final Set<String> BY_THE_CGROUPS_HOOK = Set.of("hpmem", "vmem");

    private static final Pattern TRUE = Pattern.compile("(?i)true|t|y");
    private static final Pattern FALSE = Pattern.compile("(?i)false|f|n");
    private static final int MAX_FEATURES = 200;

    int cpus() {
        return (int) Math.min(
                Values.MAX_COUNT, vnodes.stream().mapToLong(Vnode::cpus).sum());
    }

    /** The vnode that stands for the machine: it is named like it, and often has no CPUs of its own. */
    Vnode natural() {
        return vnode(name).orElse(vnodes.get(0));
    }

    /** The marks of its jobs and loans are in its natural vnode's comment. */
    Comment marks() {
        return natural().comment();
    }

    List<Vnode> naturalFirst() {
        return Stream.concat(Stream.of(natural()), vnodes.stream()).distinct().toList();
    }

    Optional<Vnode> vnode(String wanted) {
        for (Vnode vnode : vnodes) {
            if (vnode.name().equals(wanted)) {
                return Optional.of(vnode);
            }
        }
        return Optional.empty();
    }

    /** Whether the natural vnode has all of its CPUs. */
    boolean hasOneCount() {
        return withCpus().stream().allMatch(natural()::equals);
    }

    /** Those that jobs can get CPUs on. */
    List<Vnode> withCpus() {
        return vnodes.stream().filter(vnode -> vnode.cpus() > 0).toList();
    }

    Node toNode(List<String> queues) {
        boolean available = !withCpus().isEmpty() && withCpus().stream().allMatch(Vnode::isWorking);
        boolean booksMemory = vnodes.stream().anyMatch(vnode -> vnode.memoryBytes() != null);
        long unbooked = vnodes.stream()
                .mapToLong(vnode -> Objects.requireNonNullElse(vnode.memoryBytes(), 0L) - vnode.bookedMemoryBytes())
                .sum();
        boolean elastic =
                vnodes.stream().anyMatch(vnode -> IN_A_CLOUD.stream().anyMatch(vnode.resources()::containsKey));
        return new Node(
                name,
                cpus(),
                available,
                queues,
                features(),
                elastic,
                booksMemory ? Math.max(0, unbooked) : null,
                capacity());
    }

    private Capacity capacity() {
        List<Sign> signs = new ArrayList<>();
        if (vnodes.stream().anyMatch(vnode -> vnode.resources().keySet().containsAll(BY_THE_CGROUPS_HOOK))) {
            signs.add(Sign.SET_BY_NODE);
        }
        if (!vnodes.stream().allMatch(Vnode::isInTouch)
                || vnodes.stream().noneMatch(vnode -> vnode.resources().containsKey("ncpus"))) {
            signs.add(Sign.OUT_OF_TOUCH);
        }
        if (!hasOneCount()) {
            signs.add(Sign.NOT_SETTABLE);
        }
        long memory = vnodes.stream()
                .mapToLong(vnode -> Objects.requireNonNullElse(vnode.memoryBytes(), 0L))
                .sum();
        // A socket's vnode may repeat the host's processors or give its own. Only the host's own vnode is sure.
        int threads = vnodes.size() == 1 || vnode(name).isPresent() ? natural().processors() : 0;
        return new Capacity(Capacity.PBS, threads, 0, memory, signs);
    }

    /** Each as {@code resource=value}, and only those that all its vnodes with CPUs have. */
    List<String> features() {
        List<List<String>> each = withCpus().stream().map(Host::featuresOf).toList();
        return each.stream()
                .limit(1)
                .flatMap(List::stream)
                .filter(feature -> each.stream().allMatch(features -> features.contains(feature)))
                .limit(MAX_FEATURES)
                .toList();
    }

    /** PBS takes several spellings of true and false. */
    static String feature(String resource, String value) {
        return resource + "="
                + (TRUE.matcher(value).matches() ? "True" : FALSE.matcher(value).matches() ? "False" : value);
    }

    private static List<String> featuresOf(Vnode vnode) {
        return vnode.resources().entrySet().stream()
                .filter(resource -> !NO_FEATURES.contains(resource.getKey()) && !Values.isAmount(resource.getValue()))
                .flatMap(resource -> Stream.of(resource.getValue().split(",", -1))
                        .map(value -> feature(resource.getKey(), value.strip())))
                .toList();
    }
}
