package io.corewarden.aggregator.node;

import io.corewarden.bus.state.Allocation;
import io.corewarden.bus.state.Allocation.Grant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What the scheduler has granted on one node. Runs that ended are kept a while, for samples still on their way.
 *
 * @param cpus how many the node advertises
 * @param polledMillis when the last poll began, on the broker's clock
 */
public record Grants(int cpus, long polledMillis, List<Grant> live, List<Ended> ended) {

    static final Grants UNKNOWN = new Grants(0, 0, List.of(), List.of());

    private static final long KEEP_ENDED_MILLIS = 3_600_000;
    private static final long LAST_SAMPLE_MILLIS = 15_000;
    private static final int MAX_ENDED = 512;

    /** A run that was gone from the allocation written at {@code goneMillis}. */
    public record Ended(Grant grant, long goneMillis) {}

    Grants after(Allocation allocation, long brokerMillis) {
        long polled = brokerMillis - allocation.pollAgeMillis();
        Set<String> listed = new HashSet<>();
        allocation.grants().forEach(grant -> listed.add(runOf(grant)));
        List<Ended> gone = new ArrayList<>(ended);
        live.forEach(grant -> gone.add(new Ended(grant, brokerMillis)));
        gone.removeIf(run -> listed.contains(runOf(run.grant())) || run.goneMillis() < polled - KEEP_ENDED_MILLIS);
        return new Grants(
                allocation.cpus(),
                polled,
                allocation.grants(),
                List.copyOf(gone.subList(Math.max(0, gone.size() - MAX_ENDED), gone.size())));
    }

    /**
     * The runs of {@code job} that may have been here between two times, oldest first. There are two when it
     * was requeued meanwhile.
     */
    List<Grant> of(String job, long fromMillis, long toMillis) {
        List<Grant> runs = new ArrayList<>(1);
        for (Ended run : ended) {
            if (run.goneMillis() > fromMillis && isCalled(run.grant(), job)) {
                runs.add(run.grant());
                if (run.goneMillis() >= toMillis) {
                    return runs;
                }
            }
        }
        for (Grant grant : live) {
            if (isCalled(grant, job)) {
                runs.add(grant);
            }
        }
        return runs;
    }

    /**
     * The run of {@code job} that was gone just before this time, if there is one. Its last sample may end after the
     * poll that missed it, and so reach into the next window.
     */
    List<Grant> justEnded(String job, long millis) {
        for (int index = ended.size() - 1; index >= 0; index--) {
            Ended run = ended.get(index);
            if (run.goneMillis() > millis - LAST_SAMPLE_MILLIS && isCalled(run.grant(), job)) {
                return List.of(run.grant());
            }
        }
        return List.of();
    }

    private static boolean isCalled(Grant grant, String job) {
        return grant.localId().equals(job);
    }

    private static String runOf(Grant grant) {
        return grant.job() + "/" + grant.run();
    }
}
