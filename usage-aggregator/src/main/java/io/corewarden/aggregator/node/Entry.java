package io.corewarden.aggregator.node;

import io.corewarden.bus.proto.Claim;
import io.corewarden.bus.proto.NodeSample;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A claimant's line in a window.
 *
 * @param firstSeenMillis the end of the first sample that had it
 */
public record Entry(Claimant claimant, long firstSeenMillis, Tally tally) {

    /** One for each claimant in the sample. */
    static List<Entry> of(NodeSample sample, long endMillis) {
        Programs programs = new Programs(sample);
        Map<Claimant.Key, Entry> entries = new LinkedHashMap<>();
        for (int index = 0; index < sample.getClaimsCount(); index++) {
            Claim claim = sample.getClaims(index);
            Claimant claimant = Claimant.of(claim);
            Tally tally = new Tally(
                    sample.getElapsedMillis(),
                    claim.getUsedMicros() / 1e6,
                    claim.getDemandMicros() / 1e6,
                    claim.getResidentKib(),
                    programs.of(index));
            entries.merge(
                    claimant.key(),
                    new Entry(claimant, endMillis, tally),
                    (one, other) -> one.with(one.tally.beside(other.tally)));
        }
        return List.copyOf(entries.values());
    }

    Entry with(Tally changed) {
        return new Entry(claimant, firstSeenMillis, changed);
    }
}
