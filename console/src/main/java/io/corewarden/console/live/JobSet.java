package io.corewarden.console.live;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;

/** One user's jobs, counted as they come and go, so that most questions need not go through them all. */
public final class JobSet {
    static final JobSet NONE = new JobSet();

    private final Set<ListedJob> jobs = new LinkedHashSet<>(4);
    private final JobTotals totals = new JobTotals();

    void add(ListedJob job) {
        jobs.add(job);
        totals.count(job.job(), 1);
    }

    void remove(ListedJob job) {
        jobs.remove(job);
        totals.count(job.job(), -1);
    }

    public Collection<ListedJob> jobs() {
        return Collections.unmodifiableSet(jobs);
    }

    public JobTotals totals() {
        return totals;
    }
}
