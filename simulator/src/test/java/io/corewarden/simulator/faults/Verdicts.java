package io.corewarden.simulator.faults;

import java.util.function.LongFunction;

/** Plays seeds for a caller in another class loader, which shares only the JDK's types with it. */
public final class Verdicts implements LongFunction<String> {

    /** The failed check's name, a space and how it failed; empty if none did. */
    @Override
    public String apply(long seed) {
        return World.play(seed)
                .breach()
                .map(breach -> breach.check() + " " + breach.how())
                .orElse("");
    }
}
