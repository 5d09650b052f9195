package io.corewarden.executor.core;

import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.state.Node;
import io.corewarden.executor.scheduler.Scheduler;
import io.corewarden.executor.scheduler.SchedulerException;
import java.util.Optional;

/** Drains the node {@code name}. */
record DrainStep(Decision decision, String name, Scheduler scheduler) implements Step {

    @Override
    public Plan plan() throws SchedulerException {
        Optional<Node> node = scheduler.findNode(name);
        if (node.isEmpty()) {
            return new Skip("The scheduler has no such node.");
        }
        if (!node.get().available()) {
            // Draining again would overwrite the reason that an admin gave.
            return new Skip("The node already takes no new jobs.");
        }
        return (Command) () -> scheduler.drain(node.get(), Notice.forDrain(decision));
    }

    @Override
    public Progress progress() throws SchedulerException {
        return scheduler
                .findNode(name)
                .map(node -> node.available() ? Progress.NOT_DONE : Progress.DONE)
                .orElse(Progress.OVERTAKEN);
    }

    @Override
    public String success() {
        return "The node takes no new jobs.";
    }
}
