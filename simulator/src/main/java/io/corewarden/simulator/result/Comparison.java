package io.corewarden.simulator.result;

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
        return Wording.count(figures.jobs(), "job") + " of "
                + Wording.count(figures.users().size(), "user") + " (" + format + ") on " + Wording.count(hosts, "host")
                + " of " + Wording.count(cpusPerHost, "CPU");
    }
}
