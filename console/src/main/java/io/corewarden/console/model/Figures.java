package io.corewarden.console.model;

import io.corewarden.console.answer.Load;
import org.jspecify.annotations.Nullable;

/** Answers give CPUs to a hundredth, which is finer than they are measured. */
final class Figures {
    private Figures() {}

    static double rounded(double cpus) {
        return Math.round(cpus * 100) / 100.0;
    }

    static Load rounded(Load load) {
        return new Load(rounded(load.granted()), rounded(load.used()), rounded(load.demand()), load.memoryBytes());
    }

    /** Demand for each CPU granted. */
    static @Nullable Double excess(@Nullable Load load) {
        return load == null || load.granted() <= 0 ? null : load.demand() / load.granted();
    }
}
