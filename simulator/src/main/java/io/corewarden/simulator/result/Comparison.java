package io.corewarden.simulator.result;

import io.corewarden.bus.text.Plural;
import io.corewarden.simulator.trace.Trace;
import java.util.List;

/** A history, replayed without and with the policies. */
public record Comparison(
        String format,
        int hosts,
        int cpusPerHost,
        List<Trace.Skipped> skipped,
        Replayed baseline,
        Replayed corewarden) {

    /** What {@code --json} prints. */
    public record Summary(
            String format,
            int hosts,
            int cpusPerHost,
            long skippedRows,
            List<Trace.Skipped> skipped,
            Figures baseline,
            Figures corewarden,
            List<Deed> decisions,
            List<String> failures) {}

    public Summary summary() {
        long rows = skipped.stream().mapToLong(Trace.Skipped::rows).sum();
        return new Summary(
                format,
                hosts,
                cpusPerHost,
                rows,
                skipped,
                baseline.figures(),
                corewarden.figures(),
                corewarden.deeds(),
                corewarden.failures());
    }

    public String describe() {
        Figures figures = baseline.figures();
        return Plural.count(figures.jobs(), "job") + " of "
                + Plural.count(figures.users().size(), "user") + " (" + format + ") on " + Plural.count(hosts, "host")
                + " of " + Plural.count(cpusPerHost, "CPU");
    }
}
