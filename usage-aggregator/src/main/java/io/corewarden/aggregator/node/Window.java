package io.corewarden.aggregator.node;

import io.corewarden.bus.usage.NodeUsage;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A node's open window. It is stored as one record, so its size is bounded.
 *
 * @param millis how much of it has been measured
 */
public record Window(long startMillis, long endMillis, long millis, NodeUsage.Hardware hardware, List<Entry> entries) {

    private static final int MAX_ENTRIES = 1100;
    private static final int MAX_ENTRIES_WITH_PROGRAMS = 256;

    /** The empty window that holds {@code timeMillis}. Windows are aligned, so all nodes share them. */
    static Window around(long timeMillis, long lengthMillis, NodeUsage.Hardware hardware) {
        long start = timeMillis - Math.floorMod(timeMillis, lengthMillis);
        return new Window(start, start + lengthMillis, 0, hardware, List.of());
    }

    /** Adds {@code part} milliseconds of a sample. */
    Window plus(List<Entry> sample, long part, NodeUsage.Hardware latest) {
        Map<Claimant.Key, Entry> merged = new LinkedHashMap<>();
        int withPrograms = 0;
        for (Entry entry : entries) {
            merged.put(entry.claimant().key(), entry);
            withPrograms += hasPrograms(entry) ? 1 : 0;
        }
        for (Entry whole : sample) {
            Entry added = whole.with(whole.tally().slice(part));
            if (merged.size() >= MAX_ENTRIES
                    && !merged.containsKey(added.claimant().key())) {
                added = new Entry(Claimant.OTHERS, added.firstSeenMillis(), added.tally());
            }
            Entry before = merged.get(added.claimant().key());
            if (hasPrograms(added)
                    && (before == null || !hasPrograms(before))
                    && ++withPrograms > MAX_ENTRIES_WITH_PROGRAMS) {
                added = added.with(added.tally().withoutPrograms());
            }
            merged.put(
                    added.claimant().key(),
                    before == null ? added : before.with(before.tally().followedBy(added.tally())));
        }
        return new Window(startMillis, endMillis, millis + part, latest, List.copyOf(merged.values()));
    }

    private static boolean hasPrograms(Entry entry) {
        return !entry.tally().programs().isEmpty();
    }

    double coverage(long measuredMillis) {
        return Math.min(1, (double) measuredMillis / (endMillis - startMillis));
    }
}
