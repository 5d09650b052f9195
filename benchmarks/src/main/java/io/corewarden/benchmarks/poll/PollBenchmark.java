package io.corewarden.benchmarks.poll;

import io.corewarden.benchmarks.Bench;
import io.corewarden.benchmarks.Benchmark;
import io.corewarden.benchmarks.Cost;
import io.corewarden.benchmarks.Target;
import io.corewarden.bus.state.Job;
import io.corewarden.executor.command.ChildProcesses;
import io.corewarden.executor.command.Commands;
import io.corewarden.executor.poll.PollPublisher;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.executor.scheduler.Scheduler;
import io.corewarden.executor.scheduler.SchedulerException;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * Polls through a real adapter, which reads the pipes of real processes. The whole JVM's CPU time counts, and the
 * stand-ins' does not. Each listing is published, so that the heap holds the last one while the next is read.
 */
public abstract class PollBenchmark implements Benchmark {

    private static final Target POLL = Target.atMost(3);
    private static final int WARM_POLLS = 2;

    abstract void setUp(Workload workload, StandIns standIns) throws IOException;

    abstract Scheduler adapter(Commands commands, StandIns standIns);

    /** Brings the adapter to where it would be after many polls. */
    void settle(Scheduler adapter, StandIns standIns) throws IOException, SchedulerException {}

    /** The launcher's. */
    @Override
    public final List<String> jvmOptions() {
        return List.of("-Xms64m", "-Xmx256m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");
    }

    @Override
    public final void run(Bench bench) throws IOException, SchedulerException {
        Workload workload = new Workload(bench.size(100_000, 1_000));
        StandIns standIns = new StandIns(bench.scratch());
        setUp(workload, standIns);
        Scheduler adapter = adapter(new ChildProcesses(Duration.ofMinutes(2)), standIns);
        PollPublisher publisher = new PollPublisher(Clock.systemUTC(), Duration.ofSeconds(10));

        Costs first = poll(adapter, workload, publisher);
        bench.figure("The first poll", first.reading(), "s of CPU", POLL);
        bench.figure("Making records of all of it", first.publishing(), "s of CPU");

        settle(adapter, standIns);
        double reading = 0;
        double publishing = 0;
        for (int poll = 0; poll < WARM_POLLS; poll++) {
            Costs warm = poll(adapter, workload, publisher);
            if (warm.couldBorrow() == 0) {
                throw new IllegalStateException("No waiting job's request was understood.");
            }
            reading += warm.reading() / WARM_POLLS;
            publishing += warm.publishing() / WARM_POLLS;
        }
        bench.figure("A later poll", reading, "s of CPU", POLL);
        bench.figure("Making records of what changed", publishing, "s of CPU");
    }

    private record Costs(double reading, double publishing, long couldBorrow) {}

    private static Costs poll(Scheduler adapter, Workload workload, PollPublisher publisher) throws SchedulerException {
        double began = cpuSeconds();
        Listing listing = adapter.poll();
        double read = cpuSeconds();
        publisher.polled(listing, Instant.now());
        double published = cpuSeconds();
        workload.requireListed(listing);
        long couldBorrow = listing.jobs().stream()
                .map(Job::request)
                .filter(request -> request != null && request.obstacle() == null)
                .count();
        return new Costs(read - began, published - read, couldBorrow);
    }

    private static double cpuSeconds() {
        return Cost.cpuSeconds(ProcessHandle.current());
    }
}
