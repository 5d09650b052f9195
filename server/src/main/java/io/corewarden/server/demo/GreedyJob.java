package io.corewarden.server.demo;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.server.run.StartException;
import io.corewarden.simulator.queue.SmallQueue;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A job that wants more than it was granted is told so, and then stopped. */
final class GreedyJob implements Story {

    private final SmallQueue queue;
    private final RealJobs processes;
    private final Narrator narrator;
    private final boolean confined;
    private final Map<String, Part> jobs = new LinkedHashMap<>();
    private final List<Decision> decisions = new ArrayList<>();
    private @Nullable Instant stopped;
    private boolean over;

    GreedyJob(SmallQueue queue, RealJobs processes, Narrator narrator, boolean confined) {
        this.queue = queue;
        this.processes = processes;
        this.narrator = narrator;
        this.confined = confined;
    }

    @Override
    public void begin() throws SchedulerException {
        List.of(Part.SOLVER, Part.RENDER, Part.ANALYSE)
                .forEach(part -> jobs.put(queue.submit(part.user(), part.program(), 1), part));
        queue.dispatch();
        narrator.begin("The greedy job", jobs, Narrator.Figures.USED_AND_DEMAND);
        narrator.say("The timings are short: samples each second, 3 s windows, a notice after 9 s in breach and the"
                + " end 10 s later. A real site has 5 s, 15 s and 1 min, and only observes until told otherwise.");
        narrator.say("Three jobs start, each granted 1 CPU:");
        jobs.forEach((job, part) -> narrator.cast(job, part.user(), part.description()));
        narrator.say("'used' is CPU consumed; 'demand' adds time spent waiting for a CPU."
                + (confined ? " Alice's job is confined to its CPU, so by use alone it looks innocent." : ""));
    }

    @Override
    public void decided(Decision decision) {
        decisions.add(decision);
        narrator.decided(decision);
        if (decision.action() == Action.TERMINATE) {
            narrator.indent("It has carried on for as long as the notice allowed.");
        }
    }

    @Override
    public void answered(Outcome outcome) throws IOException {
        if (outcome.status() != Outcome.Status.APPLIED) {
            narrator.notDone(outcome);
        } else if (outcome.action().onlyTells()) {
            narrator.quote(
                    "The owner finds this in the job's output:",
                    processes.lastOutput(
                            Objects.requireNonNull(outcome.subject().job())));
        } else if (outcome.action() == Action.TERMINATE) {
            narrator.indent("The queue has ended it, and the executor has confirmed that.");
            stopped = outcome.time();
        }
    }

    @Override
    public void measured(NodeUsage window) {
        narrator.measured(window);
        over |= stopped != null && window.start().isAfter(stopped);
    }

    @Override
    public boolean isOver() {
        return over;
    }

    @Override
    public void conclude() {
        jobs.forEach((job, part) -> {
            boolean accused = decisions.stream()
                    .anyMatch(decision -> job.equals(decision.subject().job()));
            if (accused != part.greedy() || processes.isRunning(job) == part.greedy()) {
                throw new StartException(
                        "the story went wrong for job " + job + " of " + part.user() + ". Please report this.");
            }
        });
        narrator.say("Alice was told why, and then her job was stopped. Bob and Carol kept within their grants:"
                + " no decision named their jobs, and both are still running.");
        for (String job : jobs.keySet()) {
            queue.finish(job);
            processes.end(job);
        }
    }

    @Override
    public String whyNotOver() {
        return "the greedy job was not stopped in 3 minutes. A job that gets less than half of its CPU is never"
                + " blamed, so try again when this machine is less busy.";
    }
}
