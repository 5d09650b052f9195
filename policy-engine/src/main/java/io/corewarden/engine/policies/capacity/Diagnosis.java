package io.corewarden.engine.policies.capacity;

import io.corewarden.api.Capacity;
import io.corewarden.api.Hardware;
import io.corewarden.api.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** Sets a node's advertised CPUs against its hardware and its past. The agent's word counts before the scheduler's. */
final class Diagnosis {

    /** The threads that a core has on the processors that there are. */
    private static final Set<Integer> THREADS_PER_CORE = Set.of(2, 4, 8);

    private final int advertised;
    private final Capacity capacity;
    private final int present;
    private final int online;
    private final int allowed;
    private final OptionalInt cores;

    Diagnosis(Node node, Capacity capacity, Optional<Hardware> measured) {
        boolean typedIn = capacity.shows(Capacity.Sign.TYPED_IN);
        int listed = typedIn ? 0 : capacity.threads().orElse(0);
        this.advertised = node.cpus();
        this.capacity = capacity;
        this.present = measured.map(Hardware::presentThreads).orElse(listed);
        this.online = measured.map(Hardware::onlineThreads).orElse(listed);
        this.allowed = measured.map(Hardware::allowedThreads).orElse(listed);
        this.cores = measured.map(Hardware::cores).orElse(typedIn ? OptionalInt.empty() : capacity.cores());
    }

    /** Faults of the node come before those of its count, which may only be their effect. */
    List<Drift> drifts() {
        List<Drift> found = new ArrayList<>(0);
        if (online < present) {
            found.add(drift(Cause.OFFLINE_CPUS, present, online));
        }
        if (allowed < online) {
            found.add(drift(Cause.CPUSET, online, allowed));
        }
        ofTheCount().ifPresent(found::add);
        return found;
    }

    private Optional<Drift> ofTheCount() {
        if (allowed == 0 ? capacity.shows(Capacity.Sign.TOO_FEW_CPUS) : advertised > allowed) {
            return Optional.of(drift(Cause.TOO_MANY_CPUS, allowed, allowed));
        }
        if (advertised < allowed && !countsCoresOnPurpose()) {
            return Optional.of(drift(countsCores() ? Cause.CORES_COUNTED : Cause.TOO_FEW_CPUS, allowed, allowed));
        }
        // A count that has followed the node's own fault down is told with that fault.
        return capacity.past()
                .fall()
                .filter(fall -> allowed == present)
                .map(fall -> drift(Cause.CPUS_FELL, fall.cpusBefore(), fall.cpusBefore()));
    }

    /** PBS does not list cores, but its cgroups hook is known to divide by the threads of one. */
    private boolean countsCores() {
        if (cores.isPresent()) {
            return advertised == cores.getAsInt();
        }
        return capacity.shows(Capacity.Sign.SET_BY_NODE)
                && online % advertised == 0
                && THREADS_PER_CORE.contains(online / advertised);
    }

    /** An admin who typed in all of the threads, and one CPU for each core, meant it. */
    private boolean countsCoresOnPurpose() {
        return capacity.shows(Capacity.Sign.TYPED_IN)
                && capacity.threads().orElse(0) == online
                && capacity.cores().orElse(0) == advertised;
    }

    private Drift drift(Cause cause, int whole, int usable) {
        boolean returned = cause.liesInTheCount()
                && capacity.past()
                        .repair()
                        .filter(repair -> repair.cpus() != advertised)
                        .isPresent();
        return new Drift(cause, advertised, whole, usable, capacity.shows(Capacity.Sign.SET_BY_NODE), returned);
    }
}
