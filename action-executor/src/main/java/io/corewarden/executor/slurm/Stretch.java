package io.corewarden.executor.slurm;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Neighbouring cores, not counting reserved ones, that a fence either wants or must step over. */
record Stretch(int cores, boolean wanted) {

    /** In order, up to the last wanted core. */
    static List<Stretch> upTo(Set<Integer> wanted, Set<Integer> reserved) {
        List<Stretch> stretches = new ArrayList<>();
        int highest = Collections.max(wanted);
        for (int core = 0; core <= highest; core++) {
            if (!reserved.contains(core)) {
                int last = stretches.size() - 1;
                boolean isWanted = wanted.contains(core);
                int before = last >= 0 && stretches.get(last).wanted() == isWanted
                        ? stretches.remove(last).cores()
                        : 0;
                stretches.add(new Stretch(before + 1, isWanted));
            }
        }
        return stretches;
    }
}
