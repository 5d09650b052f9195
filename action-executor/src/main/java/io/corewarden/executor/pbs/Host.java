package io.corewarden.executor.pbs;

import io.corewarden.bus.state.Node;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The vnodes of one machine, which Corewarden takes together as a node. */
record Host(String name, List<Vnode> vnodes) {
    /** These say which vnode it is, or are amounts whatever they look like. */
    private static final Set<String> NO_FEATURES = Set.of("host", "vnode", "ncpus", "mem", "vmem", "hpmem");

    private static final int MAX_FEATURES = 200;

    int cpus() {
        return (int) Math.min(
                Values.MAX_COUNT, vnodes.stream().mapToLong(Vnode::cpus).sum());
    }

    /** The vnode that stands for the machine: it is named like it, and often has no CPUs of its own. */
    Vnode natural() {
        return vnode(name).orElse(vnodes.get(0));
    }

    Optional<Vnode> vnode(String wanted) {
        return vnodes.stream().filter(vnode -> vnode.name().equals(wanted)).findFirst();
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
        return new Node(name, cpus(), available, queues, features(), false, booksMemory ? Math.max(0, unbooked) : null);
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
                + (value.matches("(?i)true|t|y") ? "True" : value.matches("(?i)false|f|n") ? "False" : value);
    }

    private static List<String> featuresOf(Vnode vnode) {
        return vnode.resources().entrySet().stream()
                .filter(resource -> !NO_FEATURES.contains(resource.getKey()) && !Values.isAmount(resource.getValue()))
                .flatMap(resource -> Stream.of(resource.getValue().split(",", -1))
                        .map(value -> feature(resource.getKey(), value.strip())))
                .toList();
    }
}
