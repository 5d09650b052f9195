package io.corewarden.executor.gridengine;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The open queue instances among those that qselect named. For a request it has the hosts that will do or those that
 * will not, whichever are fewer.
 */
record Places(List<Instance> instances, List<String> queues, List<String> onlyHosts, List<String> exceptHosts) {

    static Places of(String selection, List<Slots> all) {
        Set<String> selected = selection.lines().map(String::strip).collect(Collectors.toSet());
        List<Instance> open = all.stream()
                .filter(slots -> slots.takesJobs()
                        && slots.total() > 0
                        && selected.contains(slots.instance().text()))
                .map(Slots::instance)
                .toList();
        List<String> names = List.copyOf(
                open.stream().map(Instance::queue).distinct().sorted().toList());
        Set<String> fit = open.stream().map(Instance::host).collect(Collectors.toSet());
        Set<String> unfit = all.stream()
                .map(Slots::instance)
                .filter(instance -> names.contains(instance.queue()) && !fit.contains(instance.host()))
                .map(Instance::host)
                .collect(Collectors.toSet());
        return fit.size() <= unfit.size()
                ? new Places(open, names, sorted(fit), List.of())
                : new Places(open, names, List.of(), sorted(unfit));
    }

    /** Of the kind that a request need not copy. */
    private static List<String> sorted(Set<String> hosts) {
        return hosts.stream().sorted().collect(Collectors.toUnmodifiableList());
    }
}
