package io.corewarden.simulator.faults;

/** One process of the executor, or of a restore. Once it is dead, none of its threads reaches anything. */
final class Life {

    /** An error, so that no handler in the executor outlives it. */
    static final class Crash extends Error {

        private static final long serialVersionUID = 1;

        private Crash() {
            super(null, null, false, false);
        }
    }

    private final World world;
    private final Runnable onDeath;
    private boolean dead;

    Life(World world, Runnable onDeath) {
        this.world = world;
        this.onDeath = onDeath;
    }

    void mayEnd(String where) {
        mayEnd(Fault.EXECUTOR_CRASHES, where);
    }

    void mayEnd(Fault fault, String where) {
        if (!dead && world.weather.strikes(fault, where)) {
            dead = true;
            onDeath.run();
        }
        if (dead) {
            throw new Crash();
        }
    }

    void sleep(long millis) {
        world.pass(millis);
        mayEnd("while waiting");
    }
}
