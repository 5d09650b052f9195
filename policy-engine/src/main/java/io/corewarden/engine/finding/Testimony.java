package io.corewarden.engine.finding;

import java.util.List;
import java.util.function.Function;

/**
 * What one policy says in one tick, wherever it runs.
 *
 * @param standing earlier findings that still hold: they move no ladder, but count when many look guilty
 * @param seen the time in breach that each report vouches for
 */
public record Testimony(Reports reports, List<Report> standing, Function<Report, Span> seen) {

    /** Of a policy that was asked in this tick. */
    public static Testimony asked(Reports reports, Span sinceLastTick) {
        return new Testimony(reports, List.of(), report -> report.window() == null ? sinceLastTick : report.window());
    }
}
