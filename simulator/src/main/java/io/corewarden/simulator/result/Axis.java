package io.corewarden.simulator.result;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;

/**
 * One axis of a plot.
 *
 * @param scale gives a value's place along it, from 0 to 1
 */
record Axis(String title, List<Mark> marks, DoubleUnaryOperator scale) {

    record Mark(double value, String label) {}

    /** Logarithmic, since waits run from seconds to weeks. */
    static Axis ofTime(String title, double longestSeconds) {
        double end = Math.max(3_600, 1.2 * longestSeconds);
        List<Mark> marks = Stream.of(
                        new Mark(1, "\u22641 s"),
                        new Mark(10, "10 s"),
                        new Mark(60, "1 min"),
                        new Mark(600, "10 min"),
                        new Mark(3_600, "1 h"),
                        new Mark(21_600, "6 h"),
                        new Mark(86_400, "1 day"),
                        new Mark(604_800, "1 week"),
                        new Mark(6_048_000, "10 weeks"))
                .filter(mark -> mark.value() <= end)
                .toList();
        return new Axis(title, marks, seconds -> Math.log(Math.max(1, seconds)) / Math.log(end));
    }

    /** From 0 to a round number at or above the largest value. */
    static Axis linear(String title, double largest, String unit) {
        double power = Math.pow(10, Math.floor(Math.log10(Math.max(1, largest / 5))));
        double step = power * (largest <= 8 * power ? 1 : largest <= 16 * power ? 2 : largest <= 40 * power ? 5 : 10);
        int steps = (int) Math.max(1, Math.ceil(largest / step));
        List<Mark> marks = new ArrayList<>();
        for (int at = 0; at <= steps; at++) {
            marks.add(new Mark(at * step, Wording.count(Math.round(at * step)) + unit));
        }
        return new Axis(title, marks, value -> value / (steps * step));
    }
}
