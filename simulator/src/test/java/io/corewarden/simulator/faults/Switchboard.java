package io.corewarden.simulator.faults;

import java.util.Arrays;
import java.util.List;

/** Which rail is out. Only classes that {@link Rewriting} has loaded ask it, so it is public for them. */
public final class Switchboard {

    static final List<Cut> CUTS =
            Arrays.stream(Rail.values()).flatMap(rail -> rail.cuts.stream()).toList();

    private static final boolean[] MADE = new boolean[CUTS.size()];

    private Switchboard() {}

    /** Null puts every rail back. */
    static void remove(Rail rail) {
        for (int index = 0; index < MADE.length; index++) {
            MADE[index] = rail != null && rail.cuts.contains(CUTS.get(index));
        }
    }

    public static boolean isMade(int cut) {
        return MADE[cut];
    }

    public static Object result(Object real, int cut) {
        return MADE[cut] ? CUTS.get(cut).change().apply(real) : real;
    }
}
