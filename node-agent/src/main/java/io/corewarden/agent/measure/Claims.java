package io.corewarden.agent.measure;

import io.corewarden.agent.attribution.Owner;
import io.corewarden.agent.attribution.UserNames;
import io.corewarden.bus.proto.NodeSample;
import io.corewarden.bus.proto.ProcessSample;
import io.corewarden.bus.sample.Samples;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One interval's processes, summed by owner and cut to what a sample may hold. */
final class Claims {

    private record Listed(Tracked process, int claim, long demandMicros) {}

    private final Map<Owner, Tally> tallies = new LinkedHashMap<>();

    Claims(ProcessTable table, UserNames names) {
        Tally tally = null;
        for (Tracked process : table.parentsFirst()) {
            // A job's processes mostly follow one another.
            if (tally == null || !tally.owner.equals(process.owner())) {
                tally = tallyOf(process.owner());
            }
            tally.add(process, names);
        }
        table.uidOfForbidden()
                .forEach((pid, uid) -> tallyOf(new Owner("", uid, true)).addUnread(pid, names));
    }

    Collection<Tally> tallies() {
        return tallies.values();
    }

    void writeTo(NodeSample.Builder sample, long pageKib) {
        foldOverflow();
        List<Listed> listed = new ArrayList<>();
        for (Tally tally : tallies.values()) {
            int index = sample.getClaimsCount();
            sample.addClaims(tally.toClaim(pageKib));
            for (Tracked process : tally.active) {
                listed.add(new Listed(process, index, process.usedMicros() + process.waitMicros));
            }
        }
        listed.sort((one, other) -> Long.compare(other.demandMicros(), one.demandMicros()));
        for (Listed entry : listed.subList(0, Math.min(listed.size(), Samples.MAX_PROCESSES))) {
            Tracked process = entry.process();
            sample.addProcesses(ProcessSample.newBuilder()
                    .setPid(process.pid)
                    .setName(process.stat.printableName())
                    .setClaim(entry.claim())
                    .setUsedMillis(millis(process.usedMicros()))
                    .setWaitMillis(millis(process.waitMicros))
                    .setThreads(process.stat.threads()));
        }
    }

    /** Users can invent any number of job ids, so the jobs that the scheduler named stay first, then the busiest. */
    private void foldOverflow() {
        if (tallies.size() <= Samples.MAX_CLAIMS) {
            return;
        }
        Tally rest = tallyOf(Owner.UNKNOWN);
        List<Tally> ranked = new ArrayList<>(tallies.values());
        ranked.remove(rest);
        ranked.sort(Comparator.comparing(Tally::isNamedByScheduler)
                .thenComparingLong(Tally::demandMicros)
                .reversed());
        for (Tally folded : ranked.subList(Samples.MAX_CLAIMS - 1, ranked.size())) {
            rest.absorb(folded);
            tallies.remove(folded.owner);
        }
    }

    private Tally tallyOf(Owner owner) {
        return tallies.computeIfAbsent(owner, Tally::new);
    }

    private static int millis(long micros) {
        return (int) Math.min(Integer.MAX_VALUE, micros / 1000);
    }
}
