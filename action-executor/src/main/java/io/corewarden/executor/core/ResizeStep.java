package io.corewarden.executor.core;

import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.state.Capacity;
import io.corewarden.bus.state.Node;
import io.corewarden.bus.state.OpenLoan;
import io.corewarden.executor.scheduler.Scheduler;
import io.corewarden.executor.scheduler.SchedulerException;
import java.util.List;

/** Makes the node {@code name} advertise another count of CPUs. */
record ResizeStep(String name, Decision.Cpus cpus, Scheduler scheduler, List<OpenLoan> loans) implements Step {

    private static final int MAX_CPUS = 100_000;

    @Override
    public Plan plan() throws SchedulerException {
        if (cpus.to() < 1 || cpus.to() > MAX_CPUS) {
            return new Skip("A node has 1 to " + MAX_CPUS + " CPUs, not " + cpus.to() + ".");
        }
        Node node = scheduler.findNode(name).orElse(null);
        if (node == null) {
            return new Skip("The scheduler has no such node.");
        }
        if (loans.stream().anyMatch(loan -> loan.terms().node().equals(node.name()))) {
            return new Skip("The node has an open loan, whose undoing relies on its count.");
        }
        if (node.cpus() != cpus.from()) {
            return new Skip(
                    "The node advertises " + node.cpus() + " now, not " + cpus.from() + ": somebody has changed it.");
        }
        Capacity capacity = node.capacity();
        if (capacity != null && capacity.shows(Capacity.Sign.OUT_OF_TOUCH)) {
            return new Skip("The scheduler has lost touch with the node.");
        }
        if (capacity != null && capacity.shows(Capacity.Sign.NOT_SETTABLE)) {
            return new Skip("No one command sets this node's count.");
        }
        return (Command) () -> scheduler.setCpus(node, cpus.to());
    }

    @Override
    public Progress progress() throws SchedulerException {
        return scheduler
                .findNode(name)
                .map(node -> node.cpus() == cpus.to() ? Progress.DONE : Progress.NOT_DONE)
                .orElse(Progress.OVERTAKEN);
    }

    @Override
    public String success() {
        return "The node advertises " + cpus.to() + (cpus.to() == 1 ? " CPU" : " CPUs") + " instead of " + cpus.from()
                + ".";
    }
}
