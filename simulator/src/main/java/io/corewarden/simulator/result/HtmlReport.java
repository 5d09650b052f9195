package io.corewarden.simulator.result;

import io.corewarden.bus.text.Text;
import io.corewarden.simulator.result.Plot.Point;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A comparison as one page that needs no other file and runs no script. */
public final class HtmlReport {

    private static final Pattern BLANK = Pattern.compile("\\{\\{(\\w+)}}");
    private static final String BASELINE = "baseline";
    private static final String COREWARDEN = "corewarden";

    private HtmlReport() {}

    public static String of(String historyName, Comparison comparison) {
        Tables tables = new Tables(comparison);
        Map<String, String> parts = Map.of(
                "history", escape(historyName),
                "scenario", escape(comparison.describe()),
                "overall", table(tables.overall()),
                "deeds", comparison.corewarden().deeds().isEmpty() ? "" : table(tables.deeds()),
                "waits", waits(comparison.baseline(), comparison.corewarden()),
                "days", days(comparison.baseline(), comparison.corewarden()),
                "suspensions", suspensions(comparison.corewarden()),
                "users", table(tables.users(Integer.MAX_VALUE)),
                "skipped", skipped(comparison));
        // One pass, so that a name which looks like a blank is not filled in.
        return BLANK.matcher(template())
                .replaceAll(blank -> Matcher.quoteReplacement(Objects.requireNonNull(parts.get(blank.group(1)))));
    }

    private static String waits(Replayed before, Replayed after) {
        List<Point> was = stillGoing(before.waitCurve());
        List<Point> is = stillGoing(after.waitCurve());
        List<Point> both = Stream.concat(was.stream(), is.stream()).toList();
        return new Plot(
                        "The part of the jobs within share that waited longer than each time",
                        Axis.ofTime("Time since submission", furthest(both)),
                        Axis.linear("Jobs still waiting", highest(both), "%"))
                .line(BASELINE, was)
                .line(COREWARDEN, is)
                .svg();
    }

    private static String days(Replayed before, Replayed after) {
        List<Point> was = daily(before);
        List<Point> is = daily(after);
        return new Plot(
                        "The mean wait within share on each day",
                        Axis.linear("Day of submission", furthest(was), ""),
                        Axis.ofTime("Mean wait", Math.max(highest(was), highest(is))))
                .dots(BASELINE, was)
                .dots(COREWARDEN, is)
                .svg();
    }

    private static String suspensions(Replayed run) {
        List<Point> points = stillGoing(run.suspensionCurve());
        return points.isEmpty()
                ? "<p>No job was suspended.</p>"
                : new Plot(
                                "The part of the suspensions that lasted longer than each time",
                                Axis.ofTime("Time since suspension", furthest(points)),
                                Axis.linear("Jobs still suspended", 100, "%"))
                        .line(COREWARDEN, points)
                        .svg();
    }

    /** Steps down from the percentage that lasted any time at all. */
    private static List<Point> stillGoing(List<Long> curve) {
        List<Point> points = new ArrayList<>();
        long previous = 0;
        for (int at = 0; at < curve.size(); at++) {
            long seconds = curve.get(at);
            if (seconds > previous) {
                double percent = 100.0 * (curve.size() - at) / curve.size();
                points.add(new Point((double) previous, percent));
                points.add(new Point((double) seconds, percent));
                previous = seconds;
            }
        }
        if (!curve.isEmpty()) {
            points.add(new Point((double) previous, 0));
        }
        return points;
    }

    private static List<Point> daily(Replayed run) {
        return run.dailyWait().entrySet().stream()
                .map(day -> new Point(day.getKey(), day.getValue()))
                .toList();
    }

    private static double furthest(List<Point> points) {
        return points.stream().mapToDouble(Point::x).max().orElse(0);
    }

    private static double highest(List<Point> points) {
        return points.stream().mapToDouble(Point::y).max().orElse(0);
    }

    private static String skipped(Comparison comparison) {
        return comparison.skipped().isEmpty()
                ? "<li>None.</li>"
                : comparison.skipped().stream()
                        .map(cause -> "<li>" + escape(cause.describe()) + "</li>")
                        .collect(Collectors.joining("\n"));
    }

    private static String table(List<List<String>> rows) {
        return rows.stream()
                .skip(1)
                .map(cells -> row("td", cells))
                .collect(Collectors.joining("\n", "<table>" + row("th", rows.get(0)), "</table>"));
    }

    private static String row(String tag, List<String> cells) {
        return cells.stream()
                .map(cell -> "<" + tag + ">" + escape(cell) + "</" + tag + ">")
                .collect(Collectors.joining("", "<tr>", "</tr>"));
    }

    /** For text between tags; nothing of a user's goes into an attribute. */
    private static String escape(String text) {
        return Text.printable(text, 400)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;");
    }

    private static String template() {
        try (InputStream page = Objects.requireNonNull(HtmlReport.class.getResourceAsStream("report.html"))) {
            return new String(page.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
