package io.corewarden.benchmarks;

import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Locale;

/** What a benchmark is given: its size, a place to work, and somewhere to put its figures. */
public final class Bench {

    private final boolean brief;
    private final Path checkout;
    private final Path scratch;
    private final PrintStream out;
    private boolean missed;

    Bench(boolean brief, Path checkout, Path scratch, PrintStream out) {
        this.brief = brief;
        this.checkout = checkout;
        this.scratch = scratch;
        this.out = out;
    }

    /** A brief run shows only that the benchmark still works, so its figures are not judged. */
    public <T> T size(T full, T small) {
        return brief ? small : full;
    }

    public Path checkout() {
        return checkout;
    }

    /** An empty directory, which is deleted afterwards unless the benchmark fails. */
    public Path scratch() {
        return scratch;
    }

    public void figure(String what, double value, String unit) {
        print(what, value, unit, "");
    }

    public void figure(String what, double value, String unit, Target target) {
        boolean met = target.isMetBy(value);
        missed |= !brief && !met;
        print(what, value, unit, brief ? "" : (met ? "met: " : "MISSED: ") + target);
    }

    boolean hasMissed() {
        return missed;
    }

    private void print(String what, double value, String unit, String verdict) {
        if (!Double.isFinite(value)) {
            throw new IllegalStateException("Nothing was measured for: " + what);
        }
        String number = String.format(Locale.ROOT, Math.abs(value) >= 100 ? "%,.0f" : "%.2f", value);
        out.println(String.format(Locale.ROOT, "  %-62s %11s %-14s %s", what, number, unit, verdict)
                .stripTrailing());
    }
}
