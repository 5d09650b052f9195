package io.corewarden.simulator.replay;

import io.corewarden.simulator.result.Comparison;
import io.corewarden.simulator.result.Replayed;
import io.corewarden.simulator.trace.Trace;
import io.corewarden.simulator.trace.TraceJob;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/** Runs a history to its last job's end, on a clock that jumps from one event to the next. */
public final class Replay {

    /** When Corewarden looks at the queue. */
    enum Polls {
        NEVER,
        THAT_MATTER,
        /** Slow, and there to show that leaving the others out changes nothing. */
        ALL
    }

    private static final int PROGRESS_STEP = 10;

    /** Below this a replay is over before its progress could be read. */
    private static final int JOBS_WORTH_PROGRESS = 1_000;

    private Replay() {}

    /** Every job must fit the cluster: see {@link Trace#fitting}. Progress is told in lines for a person. */
    public static Comparison compare(Trace trace, Scenario scenario, Consumer<String> progress) {
        List<TraceJob> jobs = trace.jobs();
        progress.accept("replaying " + jobs.size() + " jobs without the policies");
        Replayed baseline = run(jobs, scenario, Polls.NEVER, percent -> {});
        progress.accept("replaying them with the policies");
        Replayed corewarden = run(jobs, scenario, Polls.THAT_MATTER, percent -> {
            if (jobs.size() >= JOBS_WORTH_PROGRESS) {
                progress.accept(percent + "%");
            }
        });
        return new Comparison(
                trace.format(), scenario.hosts(), scenario.cpusPerHost(), trace.skipped(), baseline, corewarden);
    }

    static Replayed run(List<TraceJob> jobs, Scenario scenario, Polls polls, IntConsumer percentDone) {
        boolean hasLadders = polls != Polls.NEVER && !scenario.ownPolicies().isEmpty();
        Agenda agenda = new Agenda(scenario, hasLadders);
        Tally tally = new Tally(jobs.get(0).submitted());
        UsageQueue queue = new UsageQueue(scenario, tally, agenda);
        queue.advanceTo(jobs.get(0).submitted() - 1);
        Warden warden = new Warden(queue, agenda, scenario);
        int submitted = 0;
        int percentTold = 0;
        while (tally.jobsEnded() < jobs.size()) {
            long nextSubmission = submitted < jobs.size() ? jobs.get(submitted).submitted() : UsageQueue.NEVER;
            long nextPoll = polls == Polls.ALL ? agenda.pollFrom(queue.now() + 1) : agenda.next();
            long now = Math.min(Math.min(nextSubmission, nextPoll), queue.nextEnd());
            if (now == UsageQueue.NEVER) {
                throw new IllegalStateException(queue.unfinished().size() + " jobs can never end");
            }
            boolean wasEmpty = queue.unfinished().isEmpty();
            queue.advanceTo(now);
            if (hasLadders && wasEmpty && now == nextSubmission) {
                // A ladder counts the time since the last tick, which must not take in the lull before the job came.
                warden.poll(agenda.takeLoanJobEnded());
            }
            while (submitted < jobs.size() && jobs.get(submitted).submitted() == now) {
                queue.submit(jobs.get(submitted++));
            }
            queue.dispatch();
            if (now == agenda.pollFrom(now)) {
                boolean matters = agenda.take(now, queue);
                if (polls == Polls.ALL || (polls == Polls.THAT_MATTER && matters)) {
                    warden.poll(agenda.takeLoanJobEnded() || polls == Polls.ALL);
                    queue.dispatch();
                }
            }
            while (100L * tally.jobsEnded() / jobs.size() >= percentTold + PROGRESS_STEP) {
                percentTold += PROGRESS_STEP;
                percentDone.accept(percentTold);
            }
        }
        return tally.close(scenario.capacity(), warden.deeds(), warden.failures());
    }
}
