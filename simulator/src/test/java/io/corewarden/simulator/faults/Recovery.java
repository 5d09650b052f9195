package io.corewarden.simulator.faults;

import io.corewarden.bus.control.Exemption;
import io.corewarden.bus.decision.Action;
import io.corewarden.simulator.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * After the faults. Nothing is repaired by hand: the dead are restarted, the clocks set right, and jobs run to their
 * end. A spare node with a greedy job and a starved colleague then shows whether Corewarden still does its work.
 */
final class Recovery {

    static final String SPARE = "spare";

    /** The sweep for marks that no journal knows comes every five minutes. */
    private static final long PATIENCE_MILLIS = 480_000;

    private final World world;
    private final List<TrueJob> trial = new ArrayList<>();

    Recovery(World world) {
        this.world = world;
    }

    /** Gives how long it took. */
    long await() {
        long began = world.now();
        calmDown();
        world.cluster.addHost(SPARE);
        world.admins.exempt(Exemption.Scope.USER, "erin", 5);
        TrueJob greedy = submit("erin", Workload.ranks(5).confinedToItsGrant());
        for (int more = 1; more < Host.CPUS; more++) {
            submit("dave", Workload.ranks(1));
        }
        TrueJob starved = submit("frank", Workload.ranks(1));

        await(
                began,
                () -> {
                    boolean warned = world.decisions.orders.stream()
                            .anyMatch(order -> order.told
                                    && order.decision.action() == Action.NOTIFY
                                    && order.matter().startsWith("overuse " + greedy.id + "/"));
                    if (!warned) {
                        return Optional.of("the greedy " + greedy + " is not warned");
                    }
                    return starved.runs.isEmpty()
                            ? Optional.of("the starved " + starved + " has no loan")
                            : Optional.empty();
                },
                Check.RECOVERY);
        await(
                began,
                () -> world.cluster.hosts.keySet().stream()
                        .filter(node -> !world.usage.isFresh(node))
                        .findFirst()
                        .map(node -> node + " has no fresh window"),
                Check.RECOVERY);
        trial.stream().filter(job -> !job.gone).forEach(world.cluster::end);
        await(began, this::leftover, Check.NOTHING_STAYS);
        await(
                began,
                () -> world.outcomes.unanswered().stream().findFirst().map(order -> order + " has no outcome"),
                Check.ONE_OUTCOME);
        await(
                began,
                () -> world.executor.hasNothingOpen()
                        ? Optional.empty()
                        : Optional.of("the executor still has something open"),
                Check.RECOVERY);
        long took = world.now() - began;
        world.aggregator.finish();
        world.usage.balance();
        return took;
    }

    @FunctionalInterface
    private interface Lack {
        Optional<String> find();
    }

    private void await(long began, Lack lack, Check check) {
        for (Optional<String> found = lack.find(); found.isPresent() && world.goesOn(); found = lack.find()) {
            if (world.now() - began > PATIENCE_MILLIS) {
                world.broken(check, found.get() + ", " + PATIENCE_MILLIS / 1000 + " s after the faults");
            }
            world.passAStep();
            world.cluster.jobs(job -> job.run == null && !trial.contains(job)).forEach(world.cluster::end);
        }
    }

    private void calmDown() {
        world.note("weather", "the faults stop");
        world.weather.clearUp();
        world.cluster.agents.forEach(Agent::calmDown);
        world.owners.calmDown();
        world.admins.calmDown();
        world.aggregator.calmDown();
        world.engine.calmDown();
        world.executor.calmDown();
        world.passAStep();
    }

    private TrueJob submit(String user, Workload workload) {
        TrueJob job = world.cluster.submit(user, 1, workload, 3_600);
        job.onlyNode = SPARE;
        trial.add(job);
        return job;
    }

    private Optional<String> leftover() {
        return world.cluster.jobs.stream()
                .findFirst()
                .map(job -> job + " is still " + job.state().label())
                .or(() -> world.cluster.hosts.values().stream()
                        .filter(host -> host.fenced || !host.loans.isEmpty())
                        .findFirst()
                        .map(host -> host.name + " still has a fence or a mark"))
                .or(() -> world.controller.isIdle() ? Optional.empty() : Optional.of("a command is under way"));
    }
}
