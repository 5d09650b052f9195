package io.corewarden.simulator.replay;

import io.corewarden.bus.state.OpenLoan;
import io.corewarden.bus.state.StateChange;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.bus.usage.UserUsage;
import io.corewarden.engine.Engine;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives the engine the records that polls and agents would have: only what changed, and without JSON. */
final class Feed {

    private static final String GENERATION = "replay";

    /** Histories do not tell what was free, so there is always enough. */
    private static final long AMPLE_MEMORY = 1L << 50;

    private final Engine engine;
    private final UsageQueue queue;
    private final long halfLifeSeconds;
    private Map<String, OpenLoan> loans = Map.of();

    /** Begins with a poll of the empty cluster, from which the engine can tell how long each later job has waited. */
    Feed(Engine engine, UsageQueue queue, Scenario scenario) {
        this.engine = engine;
        this.queue = queue;
        this.halfLifeSeconds = scenario.halfLife().toSeconds();
        Instant now = Instant.ofEpochSecond(queue.now());
        for (Host host : queue.hosts.all) {
            NodeUsage.Hardware hardware =
                    new NodeUsage.Hardware(host.cpus, host.cpus, host.cpus, 1, AMPLE_MEMORY, AMPLE_MEMORY);
            engine.accept(new StateChange.NodeListed(GENERATION, host.listed()));
            engine.accept(new NodeUsage(host.name, now, now, 1, hardware, List.of(), 0, 0, List.of()));
        }
        poll(List.of());
    }

    void poll(List<OpenLoan> open) {
        Instant now = Instant.ofEpochSecond(queue.now());
        for (ModelJob job : queue.takeChanged()) {
            engine.accept(
                    job.ended ? new StateChange.JobGone(job.id) : new StateChange.JobListed(GENERATION, job.listed()));
        }
        publish(open);
        for (Owner owner : queue.activeOwners()) {
            engine.accept(
                    new UserUsage(owner.name, now, now, 0, 0, 0, 0, 0, owner.usage(queue.now()), halfLifeSeconds));
        }
        engine.accept(
                new StateChange.Polled(GENERATION, now, now, queue.unfinished().size(), queue.hosts.all.size(), null));
    }

    private void publish(List<OpenLoan> open) {
        Map<String, OpenLoan> current = new HashMap<>();
        for (OpenLoan loan : open) {
            current.put(loan.terms().id(), loan);
            if (!loan.equals(loans.get(loan.terms().id()))) {
                engine.accept(new StateChange.LoanListed(GENERATION, loan));
            }
        }
        loans.keySet().stream()
                .filter(id -> !current.containsKey(id))
                .forEach(id -> engine.accept(new StateChange.LoanGone(id)));
        loans = current;
    }
}
