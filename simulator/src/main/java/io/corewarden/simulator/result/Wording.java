package io.corewarden.simulator.result;

import java.util.Locale;

/** Figures for a person. */
final class Wording {

    private Wording() {}

    static String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    static String time(double seconds) {
        if (seconds < 120) {
            return String.format(Locale.ROOT, seconds > 0 && seconds < 10 ? "%.1f s" : "%.0f s", seconds);
        }
        return seconds < 7_200
                ? String.format(Locale.ROOT, "%.1f min", seconds / 60)
                : String.format(Locale.ROOT, "%,.1f h", seconds / 3_600);
    }

    static String percent(double fraction) {
        return String.format(Locale.ROOT, "%.1f%%", 100 * fraction);
    }

    /** Of a length of time. Empty where no ratio can be given. */
    static String change(double before, double after) {
        if (before == 0 || after == 0) {
            return "";
        }
        return before >= 2 * after
                ? String.format(Locale.ROOT, "%,.1f times shorter", before / after)
                : String.format(Locale.ROOT, "%+.1f%%", 100 * (after / before - 1));
    }
}
