package io.corewarden.aggregator.node;

import io.corewarden.bus.proto.Claim;
import io.corewarden.bus.proto.NodeSample;
import io.corewarden.bus.proto.ProcessSample;
import io.corewarden.bus.text.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A claimant's line in a window.
 *
 * @param firstSeenMillis the end of the first sample that had it
 */
public record Entry(Claimant claimant, long firstSeenMillis, Tally tally) {

    private static final int MAX_PROGRAM_NAME = 32;

    /** One for each claimant in the sample. */
    static List<Entry> of(NodeSample sample, long endMillis) {
        List<Map<String, Tally.Program>> programs = new ArrayList<>();
        sample.getClaimsList().forEach(claim -> programs.add(new HashMap<>()));
        sample.getProcessesList().stream()
                .sorted(Comparator.comparingInt(ProcessSample::getUsedMillis).reversed())
                .forEach(process -> {
                    Tally.Program program = program(process);
                    programs.get(process.getClaim()).merge(program.name(), program, Tally.Program::beside);
                });
        Map<String, Entry> entries = new LinkedHashMap<>();
        for (int index = 0; index < sample.getClaimsCount(); index++) {
            Claim claim = sample.getClaims(index);
            Claimant claimant = Claimant.of(claim);
            Tally tally = new Tally(
                    sample.getElapsedMillis(),
                    claim.getUsedMicros() / 1e6,
                    claim.getDemandMicros() / 1e6,
                    claim.getResidentKib(),
                    List.copyOf(programs.get(index).values()));
            entries.merge(
                    claimant.key(),
                    new Entry(claimant, endMillis, tally),
                    (one, other) -> one.with(one.tally.beside(other.tally)));
        }
        return List.copyOf(entries.values());
    }

    private static Tally.Program program(ProcessSample process) {
        double used = process.getUsedMillis() / 1e3;
        return new Tally.Program(
                Text.printable(process.getName(), MAX_PROGRAM_NAME),
                process.getPid(),
                1,
                process.getThreads(),
                used,
                used + process.getWaitMillis() / 1e3);
    }

    Entry with(Tally changed) {
        return new Entry(claimant, firstSeenMillis, changed);
    }
}
