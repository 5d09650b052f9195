package io.corewarden.server.demo;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Loan;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.state.Request;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.server.run.StartException;
import io.corewarden.simulator.queue.SmallQueue;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Two users fill the node. A third's job runs in the place of two of theirs, which then go on. */
final class StarvedColleague implements Story {

    static final int CPUS = 4;
    private static final int WINDOWS_OF_WORK = 2;

    private final SmallQueue queue;
    private final String node;
    private final RealJobs processes;
    private final Narrator narrator;
    private final Map<String, Part> shown = new LinkedHashMap<>();
    private final List<String> queued = new ArrayList<>();
    private String borrower = "";
    private List<String> victims = List.of();
    private @Nullable Instant lent;
    private @Nullable Instant returned;
    private int windowsOfWork;
    private boolean over;

    StarvedColleague(SmallQueue queue, String node, RealJobs processes, Narrator narrator) {
        this.queue = queue;
        this.node = node;
        this.processes = processes;
        this.narrator = narrator;
    }

    @Override
    public void begin() throws SchedulerException {
        queue.addNode(node, CPUS);
        List.of(Part.SWEEP, Part.SWEEP, Part.SCAN, Part.SCAN).forEach(part -> shown.put(submit(part, 1), part));
        List.of(Part.SWEEP, Part.SCAN).forEach(part -> queued.add(submit(part, 1)));
        queue.dispatch();
        borrower = submit(Part.RELAX, 2);
        shown.put(borrower, Part.RELAX);

        narrator.begin("The starved colleague", shown, Narrator.Figures.USED);
        narrator.say("Now the node has " + CPUS + " CPUs. Alice and Bob have filled it, and each has one more job"
                + " queued (" + String.join(" and ", queued) + "). Carol's job is behind those:");
        shown.forEach((job, part) -> narrator.cast(job, part.user(), part.description()));
        narrator.say("Each user is guaranteed a third. Here a job may borrow after waiting 6 s; a real site has"
                + " 30 s. The table shows the CPU used, and these jobs go easy on your machine.");
    }

    @Override
    public void decided(Decision decision) {
        Loan loan = decision.loan();
        if (decision.action() == Action.LEND && loan != null) {
            victims = loan.victims().stream()
                    .map(victim -> Objects.requireNonNull(victim.job()))
                    .sorted()
                    .toList();
            narrator.decided(decision);
            narrator.indent(decision.reason());
        }
    }

    @Override
    public void answered(Outcome outcome) {
        if (outcome.status() != Outcome.Status.APPLIED) {
            narrator.notDone(outcome);
        } else if (outcome.action() == Action.LEND) {
            narrator.answered(
                    outcome,
                    "Jobs " + String.join(" and ", victims) + " are stopped with SIGSTOP, and Carol's job runs in"
                            + " their place.");
            lent = outcome.time();
        } else if (outcome.decision().endsWith("/end")) {
            narrator.answered(outcome, "Carol's job has finished, so the executor has resumed them.");
            returned = outcome.time();
        }
    }

    @Override
    public void measured(NodeUsage window) {
        narrator.measured(window);
        if (lent != null && window.start().isAfter(lent) && ++windowsOfWork == WINDOWS_OF_WORK) {
            require(victims.stream().allMatch(processes::isStopped) && processes.isRunning(borrower));
            end(borrower);
        }
        over |= returned != null && window.start().isAfter(returned);
    }

    @Override
    public boolean isOver() {
        return over;
    }

    @Override
    public void conclude() {
        require(victims.stream().allMatch(job -> processes.isRunning(job) && !processes.isStopped(job))
                && queued.stream().noneMatch(processes::isRunning));
        narrator.say("Carol did not wait for anybody's job to end. The suspended jobs are the same processes as"
                + " before, and went on where they were, ahead of the jobs that are still queued.");
        queued.forEach(this::end);
        shown.keySet().forEach(this::end);
    }

    @Override
    public String whyNotOver() {
        return "the loan to Carol's job was not made and ended in 3 minutes. None is made without free memory and"
                + " fresh measurements, so try again when this machine is less busy.";
    }

    private String submit(Part part, int cpus) {
        String job = queue.submit(part.user(), part.program(), cpus);
        queue.describe(job, new Request(List.of(), 1, null, List.of(), List.of(node), List.of(), null), List.of());
        return job;
    }

    private void end(String job) {
        processes.end(job);
        queue.finish(job);
    }

    private static void require(boolean asTold) {
        if (!asTold) {
            throw new StartException("the story of the loan went wrong. Please report this.");
        }
    }
}
