package io.corewarden.simulator.faults;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.executor.ExecutorSettings;
import io.corewarden.executor.core.Executor;
import io.corewarden.executor.core.Restorer;
import io.corewarden.executor.core.Sleeper;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The executor as the server runs it, with a thread each to act, to poll and to send outcomes; and its watchdog. */
final class ExecutorProcess {

    static final long LONGEST_SUSPENSION_MILLIS = 90_000;

    private static final long WATCHDOG_MILLIS = 45_000;

    final Disk disk;
    final Set<Action> allowed = EnumSet.copyOf(ExecutorSettings.defaults().allowedActions());

    private final World world;
    private final Polling polling;
    private Life life;
    private Executor executor;
    private boolean acting;
    private boolean recalling;
    private long downUntil;
    private long nextRestore;
    private int offset;
    private int acknowledged;

    /** What came before a lost journal does not come again: nothing could tell it from news. */
    private int oldestToComeAgain;

    ExecutorProcess(World world) {
        this.world = world;
        this.disk = new Disk(world);
        this.polling = new Polling(world);
        if (world.chance(0.15)) {
            allowed.remove(world.oneOf(List.of(Action.TERMINATE, Action.REQUEUE, Action.SUSPEND, Action.RECALL)));
        }
    }

    void step() {
        if (executor == null) {
            world.restraints.excused();
        }
        boolean pollsFirst = world.chance(0.5);
        if (pollsFirst) {
            survive(polling::step);
        }
        if (!acting) {
            acting = true;
            survive(this::act);
            acting = false;
        }
        survive(this::sendOutcomes);
        if (!pollsFirst) {
            survive(polling::step);
        }
    }

    void calmDown() {
        downUntil = 0;
    }

    /** The decision that it was last given. */
    Order inHand() {
        return world.decisions.orders.get(offset);
    }

    boolean mayEnforce() {
        return polling.failure() == null;
    }

    boolean isRestoreRecalling() {
        return recalling && executor == null;
    }

    boolean hasNothingOpen() {
        return executor != null
                && executor.openLoans().isEmpty()
                && executor.openSuspensions() == 0
                && executor.backlog() == 0;
    }

    private static void survive(Runnable thread) {
        try {
            thread.run();
        } catch (Life.Crash | UncheckedIOException expected) {
            // A full disk is tried again at the next step, and a death has been dealt with.
        }
    }

    private void act() {
        if (executor == null && world.now() < downUntil) {
            if (world.now() >= nextRestore) {
                restore();
            }
            return;
        }
        if (executor == null) {
            start();
        }
        Executor running = executor;
        survive(() -> takeDecisions(running));
        life.mayEnd("between two ticks");
        changed(running, running.tick());
    }

    private void start() {
        world.note("executor", "starts");
        life = new Life(world, this::died);
        ExecutorSettings settings = ExecutorSettings.defaults()
                .withAllowedActions(allowed)
                .withMaxSuspension(Duration.ofMillis(LONGEST_SUSPENSION_MILLIS));
        executor = new Executor(
                settings,
                new FaultyScheduler(world, life),
                disk.openFor(life),
                world.executorClock,
                sleeperOf(life),
                () -> Optional.ofNullable(polling.failure()));
        offset = acknowledged;
        polling.start(executor, life, settings.pollInterval());
    }

    private void died() {
        disk.stages.values().forEach(stage -> world.reached("crash in " + stage));
        executor = null;
        polling.stop();
        downUntil = world.now() + world.downtime();
        nextRestore = world.chance(0.6) ? world.now() + WATCHDOG_MILLIS : Long.MAX_VALUE;
        if (world.weather.strikes(Fault.JOURNAL_IS_LOST, "")) {
            // Replacing a disk takes longer than any command does.
            world.controller.catchUp();
            disk.lose();
            world.outcomes.journalLost(offset);
            acknowledged = offset;
            oldestToComeAgain = offset;
        }
    }

    private void restore() {
        nextRestore = world.now() + WATCHDOG_MILLIS;
        recalling = world.chance(0.15);
        world.note("watchdog", recalling ? "restore --recall" : "restore");
        world.reached("restore");
        Life restoring = new Life(world, () -> {});
        world.restraints.across(() -> new Restorer(
                        new FaultyScheduler(world, restoring),
                        disk.openFor(restoring),
                        world.executorClock,
                        sleeperOf(restoring))
                .restore(recalling));
    }

    private void takeDecisions(Executor running) {
        if (offset > oldestToComeAgain && world.weather.strikes(Fault.DECISIONS_COME_AGAIN, "")) {
            offset = Math.max(oldestToComeAgain, offset - world.between(1, 10));
        }
        acknowledged = world.chance(0.3) ? offset : acknowledged;
        List<Order> topic = world.decisions.orders;
        while (offset < topic.size() && !world.broker.isAway() && !world.weather.has(Fault.DECISIONS_ARE_DELAYED)) {
            changed(running, running.apply(topic.get(offset).decision));
            offset++;
        }
    }

    private void changed(Executor running, List<Outcome> outcomes) {
        if (running.takeLoanChange()
                || outcomes.stream().anyMatch(outcome -> outcome.status() == Outcome.Status.APPLIED)) {
            polling.soon();
        }
    }

    private void sendOutcomes() {
        if (executor == null || executor.backlog() == 0 || world.broker.isAway()) {
            return;
        }
        List<Outcome> outbox = executor.outbox();
        for (Outcome outcome : outbox) {
            world.broker.write(outcome.toMessage(World.CLUSTER), outcome);
            world.outcomes.published(outcome);
            if (world.weather.strikes(Fault.WRITE_IS_CUT_SHORT, "of outcomes")) {
                return;
            }
        }
        executor.delivered(outbox);
    }

    private static Sleeper sleeperOf(Life life) {
        return length -> life.sleep(length.toMillis());
    }
}
