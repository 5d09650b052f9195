package io.corewarden.simulator.faults;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which faults a seed has, and when. Each seed has only some, so that none always hides the others. */
final class Weather {

    private static final List<Fault> LASTING = Arrays.stream(Fault.values())
            .filter(fault -> fault.longestSeconds > 0)
            .toList();

    private final World world;
    private final Set<Fault> possible = EnumSet.noneOf(Fault.class);
    private final Map<Fault, Long> until = new EnumMap<>(Fault.class);

    Weather(World world) {
        this.world = world;
        double share = world.oneOf(List.of(0.15, 0.3, 0.5, 0.8));
        for (Fault fault : Fault.values()) {
            if (world.chance(share)) {
                possible.add(fault);
            }
        }
    }

    void step() {
        for (Fault fault : LASTING) {
            if (!has(fault) && threatens(fault)) {
                int seconds = world.between(5, fault.longestSeconds);
                until.put(fault, world.now() + seconds * 1000L);
                struck(fault, "for " + seconds + " s");
            }
        }
    }

    boolean has(Fault lasting) {
        return world.now() < until.getOrDefault(lasting, 0L);
    }

    boolean strikes(Fault fault, String what) {
        boolean strikes = threatens(fault);
        if (strikes) {
            struck(fault, what);
        }
        return strikes;
    }

    /** For a fault that may find nothing to strike. If it does, say so with {@link #struck}. */
    boolean threatens(Fault fault) {
        return possible.contains(fault) && world.chance(fault.chance);
    }

    void struck(Fault fault, String what) {
        world.reached(fault.name());
        world.note("fault", fault + " " + what);
    }

    void clearUp() {
        possible.clear();
        until.clear();
    }
}
