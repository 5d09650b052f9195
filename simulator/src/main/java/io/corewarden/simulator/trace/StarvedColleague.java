package io.corewarden.simulator.trace;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;

/**
 * Half a year of three colleagues on 32 hosts of 2 CPUs. Every one to three days, alice and bob each queue up to 70
 * serial jobs. About once a day, carol submits a job that needs a whole host. Every job runs for 7 to 48 hours.
 */
public final class StarvedColleague {

    public static final int HOSTS = 32;
    public static final int CPUS_PER_HOST = 2;

    private static final long HOUR = 3_600;
    private static final long DAY = 24 * HOUR;
    private static final long LENGTH = 180 * DAY;
    private static final int LARGEST_BATCH = 70;

    /** Its algorithm is specified, so a seed gives the same jobs on every Java. */
    private final Random random;

    private final List<TraceJob> jobs = new ArrayList<>();

    private StarvedColleague(long seed) {
        random = new Random(seed);
    }

    public static Trace generate(long seed) {
        StarvedColleague story = new StarvedColleague(seed);
        story.batches("alice");
        story.batches("bob");
        story.wholeHostJobs("carol");
        story.jobs.sort(Comparator.comparingLong(TraceJob::submitted));
        return new Trace("generated from seed " + seed, story.jobs, List.of());
    }

    private void batches(String user) {
        for (long time = between(0, DAY); time < LENGTH; time += between(DAY, 3 * DAY)) {
            long size = between(1, LARGEST_BATCH);
            for (int job = 0; job < size; job++) {
                submit(user, time, 1);
            }
        }
    }

    private void wholeHostJobs(String user) {
        for (long time = between(0, DAY); time < LENGTH; time += between(0, 2 * DAY)) {
            submit(user, time, CPUS_PER_HOST);
        }
    }

    private void submit(String user, long time, int cpus) {
        jobs.add(new TraceJob(String.valueOf(jobs.size() + 1), user, null, time, between(7 * HOUR, 48 * HOUR), cpus));
    }

    private long between(long least, long most) {
        return least + random.nextInt(Math.toIntExact(most - least + 1));
    }
}
