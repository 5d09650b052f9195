package io.corewarden.simulator.replay;

import io.corewarden.simulator.result.Deed;
import io.corewarden.simulator.result.Figures;
import io.corewarden.simulator.result.Replayed;
import io.corewarden.simulator.result.Spread;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;

/** Adds up one replay as its jobs end. */
final class Tally {

    private static final long DAY = 86_400;

    private static final class Sums {
        int jobs;
        int withinShare;
        int suspensions;
        double wait;
        double waitWithinShare;
        double turnaround;
        double cpuSeconds;

        void add(ModelJob job, long now) {
            long waited = job.started - job.source.submitted();
            jobs++;
            wait += waited;
            turnaround += now - job.source.submitted();
            cpuSeconds += (double) job.cpus() * (job.source.runSeconds() - (job.endsAt - now));
            if (job.withinShare) {
                withinShare++;
                waitWithinShare += waited;
            }
        }
    }

    private final Sums all = new Sums();
    private final Map<String, Sums> users = new TreeMap<>();
    private final Map<Integer, Sums> days = new TreeMap<>();
    private final LongStream.Builder waitsWithinShare = LongStream.builder();
    private final LongStream.Builder suspensions = LongStream.builder();
    private final long firstSubmission;
    private long lastEnd;

    Tally(long firstSubmission) {
        this.firstSubmission = firstSubmission;
    }

    void ended(ModelJob job, long now) {
        int day = (int) ((job.source.submitted() - firstSubmission) / DAY);
        all.add(job, now);
        of(job.owner).add(job, now);
        days.computeIfAbsent(day, first -> new Sums()).add(job, now);
        if (job.withinShare) {
            waitsWithinShare.add(job.started - job.source.submitted());
        }
        lastEnd = now;
    }

    void resumed(ModelJob job, long now) {
        all.suspensions++;
        of(job.owner).suspensions++;
        suspensions.add(now - job.suspendedAt);
    }

    int jobsEnded() {
        return all.jobs;
    }

    /** Call it once. */
    Replayed close(int capacity, List<Deed> deeds, List<String> failures) {
        long[] waits = waitsWithinShare.build().sorted().toArray();
        long[] stops = suspensions.build().sorted().toArray();
        Figures figures = new Figures(
                all.jobs,
                all.withinShare,
                mean(all.waitWithinShare, all.withinShare),
                mean(all.wait, all.jobs),
                mean(all.turnaround, all.jobs),
                all.cpuSeconds / capacity / (lastEnd - firstSubmission),
                all.suspensions,
                Spread.of(waits),
                Spread.of(stops),
                users.entrySet().stream()
                        .map(user -> user(user.getKey(), user.getValue()))
                        .toList());
        Map<Integer, Double> daily = new TreeMap<>();
        days.forEach((day, sums) -> daily.put(day, mean(sums.waitWithinShare, sums.withinShare)));
        return new Replayed(figures, Spread.curve(waits), Spread.curve(stops), daily, deeds, failures);
    }

    private static Figures.User user(String name, Sums sums) {
        return new Figures.User(
                name,
                sums.jobs,
                sums.withinShare,
                sums.cpuSeconds,
                mean(sums.waitWithinShare, sums.withinShare),
                mean(sums.wait, sums.jobs),
                mean(sums.turnaround, sums.jobs),
                sums.suspensions);
    }

    private Sums of(Owner owner) {
        return users.computeIfAbsent(owner.name, name -> new Sums());
    }

    private static double mean(double sum, int count) {
        return count == 0 ? 0 : sum / count;
    }
}
