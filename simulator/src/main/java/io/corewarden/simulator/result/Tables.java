package io.corewarden.simulator.result;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** The before-and-after tables, for the terminal and the report alike. Each begins with its heading. */
public final class Tables {

    private final Figures before;
    private final Figures after;
    private final List<Deed> deeds;

    public Tables(Comparison comparison) {
        this.before = comparison.baseline().figures();
        this.after = comparison.corewarden().figures();
        this.deeds = comparison.corewarden().deeds();
    }

    public List<List<String>> overall() {
        return List.of(
                List.of("Figure", "Baseline", "Corewarden", "Change"),
                counts("Jobs within share", before.jobsWithinShare(), after.jobsWithinShare()),
                times("Wait within share, mean", Figures::meanWaitWithinShareSeconds),
                times(
                        "Wait within share, 99th percentile",
                        run -> run.waitWithinShareSeconds().p99()),
                times(
                        "Wait within share, longest",
                        run -> run.waitWithinShareSeconds().max()),
                times("Wait of all jobs, mean", Figures::meanWaitSeconds),
                times("Turnaround, mean", Figures::meanTurnaroundSeconds),
                List.of("Utilization", Wording.percent(before.utilization()), Wording.percent(after.utilization()), ""),
                counts("Suspensions", before.suspensions(), after.suspensions()),
                times("Time suspended, median", run -> run.suspendedSeconds().median()),
                times(
                        "Time suspended, 95th percentile",
                        run -> run.suspendedSeconds().p95()),
                times("Time suspended, longest", run -> run.suspendedSeconds().max()));
    }

    /** What the site's own rules and plugins decided. */
    public List<List<String>> deeds() {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("Rule or plugin", "Action", "Decisions", "Carried out", "Jobs", "Users"));
        deeds.forEach(deed -> rows.add(List.of(
                deed.policy(),
                deed.action().label(),
                Wording.count(deed.decisions()),
                Wording.count(deed.applied()),
                Wording.count(deed.jobs()),
                Wording.count(deed.users()))));
        return rows;
    }

    /** The heaviest users first. */
    public List<List<String>> users(int most) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("User", "Jobs", "CPU hours", "Wait within share", "Turnaround", "Change", "Suspensions"));
        IntStream.range(0, before.users().size())
                .boxed()
                .sorted(Comparator.comparingDouble(at -> -before.users().get(at).cpuSeconds()))
                .limit(most)
                .forEach(at ->
                        rows.add(user(before.users().get(at), after.users().get(at))));
        return rows;
    }

    private static List<String> user(Figures.User was, Figures.User is) {
        return List.of(
                was.user(),
                Wording.count(was.jobs()),
                Wording.count(Math.round(was.cpuSeconds() / 3_600)),
                waitWithinShare(was) + " to " + waitWithinShare(is),
                Wording.time(was.meanTurnaroundSeconds()) + " to " + Wording.time(is.meanTurnaroundSeconds()),
                Wording.change(was.meanTurnaroundSeconds(), is.meanTurnaroundSeconds()),
                Wording.count(is.suspensions()));
    }

    private static String waitWithinShare(Figures.User user) {
        return user.jobsWithinShare() == 0 ? "no jobs" : Wording.time(user.meanWaitWithinShareSeconds());
    }

    private static List<String> counts(String name, long was, long is) {
        return List.of(name, Wording.count(was), Wording.count(is), "");
    }

    private List<String> times(String name, ToDoubleFunction<Figures> seconds) {
        double was = seconds.applyAsDouble(before);
        double is = seconds.applyAsDouble(after);
        return List.of(name, Wording.time(was), Wording.time(is), Wording.change(was, is));
    }
}
