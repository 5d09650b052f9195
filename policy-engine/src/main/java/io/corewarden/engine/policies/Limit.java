package io.corewarden.engine.policies;

import io.corewarden.api.Settings;

/** A line drawn above a grant: {@code factor x granted + margin} CPUs. */
record Limit(double factor, double margin) {

    static Limit read(Settings section, double factor, double margin) {
        return new Limit(section.number("factor", factor, 1, 100), section.number("margin", margin, 0.05, 10_000));
    }

    double above(double granted) {
        return factor * granted + margin;
    }
}
