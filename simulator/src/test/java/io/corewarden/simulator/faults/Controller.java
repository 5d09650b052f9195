package io.corewarden.simulator.faults;

import io.corewarden.executor.scheduler.SchedulerException;
import java.util.ArrayList;
import java.util.List;

/**
 * How the scheduler takes a call. A command may take effect long after its caller gave up: up to 40 s later, not
 * counting the time that the controller is down. Queries overtake it, and later commands about the same thing do not.
 */
final class Controller {

    private static final int DEADLINE_MILLIS = 20_000;
    private static final int LATEST_MILLIS = 40_000;

    private static final class Late {
        final String about;
        final Runnable effect;
        long millisLeft;

        Late(String about, Runnable effect, long millisLeft) {
            this.about = about;
            this.effect = effect;
            this.millisLeft = millisLeft;
        }
    }

    private final World world;
    private final List<Late> queue = new ArrayList<>();

    Controller(World world) {
        this.world = world;
    }

    void step(long elapsed) {
        if (world.weather.has(Fault.CONTROLLER_IS_DOWN)) {
            world.restraints.hindered();
            return;
        }
        for (Late late : List.copyOf(queue)) {
            late.millisLeft -= elapsed;
            if (late.millisLeft <= 0) {
                catchUp(late.about);
            }
        }
    }

    boolean isIdle() {
        return queue.isEmpty();
    }

    void catchUp() {
        List.copyOf(queue).forEach(late -> catchUp(late.about));
    }

    /** Returns if the question is to be answered, with the truth of that moment. */
    void query(Life life, String what) throws SchedulerException {
        life.mayEnd(what);
        if (world.weather.strikes(Fault.QUERY_HANGS, what)) {
            world.restraints.hindered();
            life.sleep(world.between(1_000, DEADLINE_MILLIS));
        }
        requireUp(life);
        if (world.weather.strikes(Fault.QUERY_FAILS, what)) {
            throw failure("connection refused");
        }
    }

    void command(Life life, String what, String about, Runnable effect) throws SchedulerException {
        command(life, what, about, () -> {}, effect);
    }

    /** The {@code marks} are made first, by a command of their own, as the adapters do it. */
    void command(Life life, String what, String about, Runnable marks, Runnable effect) throws SchedulerException {
        Weather weather = world.weather;
        world.note("executor", what);
        requireUp(life);
        catchUp(about);
        marks.run();
        life.mayEnd(Fault.EXECUTOR_CRASHES_IN_A_COMMAND, "before " + what);
        if (weather.strikes(Fault.COMMAND_FAILS, what)) {
            throw failure("exit code 1");
        }
        if (weather.strikes(Fault.COMMAND_FALSELY_SUCCEEDS, what)) {
            world.restraints.hindered();
            return;
        }
        boolean hangs = weather.strikes(Fault.COMMAND_HANGS, what);
        if (hangs || weather.strikes(Fault.COMMAND_TAKES_EFFECT_LATE, what)) {
            world.restraints.hindered();
            queue.add(new Late(about, effect, world.between(1, LATEST_MILLIS + (hangs ? DEADLINE_MILLIS : 0))));
        } else {
            effect.run();
        }
        life.mayEnd(Fault.EXECUTOR_CRASHES_IN_A_COMMAND, "after " + what);
        if (hangs) {
            life.sleep(DEADLINE_MILLIS);
            throw failure("no answer in 20s");
        }
        if (weather.strikes(Fault.COMMAND_FALSELY_FAILS, what)) {
            throw failure("exit code 1");
        }
    }

    private void requireUp(Life life) throws SchedulerException {
        if (world.weather.has(Fault.CONTROLLER_IS_DOWN)) {
            life.sleep(world.chance(0.3) ? DEADLINE_MILLIS : 0);
            throw failure("the controller is down");
        }
    }

    private void catchUp(String about) {
        for (Late late : List.copyOf(queue)) {
            if (late.about.equals(about)) {
                queue.remove(late);
                world.note("cluster", "a late command about " + about + " is carried out");
                world.restraints.hindered();
                late.effect.run();
            }
        }
    }

    private SchedulerException failure(String why) {
        world.restraints.hindered();
        return new SchedulerException(why);
    }
}
