package io.corewarden.simulator.scenario;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/** Gives as many expectations as possible a decision of their own, so that a vague one never robs an exact one. */
final class Pairing {

    private static final int NOBODY = -1;

    private final List<Expectation> expected;
    private final List<Event> made;
    private final int[] takenBy;

    private Pairing(List<Expectation> expected, List<Event> made) {
        this.expected = expected;
        this.made = made;
        this.takenBy = new int[made.size()];
        Arrays.fill(takenBy, NOBODY);
    }

    /** One timeline of both. The decisions {@code made} come in as unexpected. */
    static List<Event> of(List<Expectation> expected, List<Event> made) {
        Pairing pairing = new Pairing(expected, made);
        List<Event> timeline = new ArrayList<>();
        for (int wish = 0; wish < expected.size(); wish++) {
            if (!pairing.meet(wish, new BitSet())) {
                timeline.add(expected.get(wish).unmet());
            }
        }
        for (int index = 0; index < made.size(); index++) {
            timeline.add(
                    pairing.takenBy[index] == NOBODY
                            ? made.get(index)
                            : made.get(index).asExpected());
        }
        timeline.sort(Comparator.comparingLong(Event::atSeconds));
        return timeline;
    }

    private boolean meet(int wish, BitSet tried) {
        for (int index = 0; index < made.size(); index++) {
            if (!tried.get(index) && expected.get(wish).isMetBy(made.get(index))) {
                tried.set(index);
                if (takenBy[index] == NOBODY || meet(takenBy[index], tried)) {
                    takenBy[index] = wish;
                    return true;
                }
            }
        }
        return false;
    }
}
