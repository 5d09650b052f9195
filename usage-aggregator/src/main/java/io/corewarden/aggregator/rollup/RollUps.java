package io.corewarden.aggregator.rollup;

import static io.corewarden.aggregator.Figures.rounded;

import io.corewarden.aggregator.AggregatorSettings;
import io.corewarden.aggregator.Store;
import io.corewarden.bus.Message;
import io.corewarden.bus.usage.JobUsage;
import io.corewarden.bus.usage.UserUsage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * Pieces in, job-usage and user-usage out. A piece that comes after its window was published is published
 * in a further record for that window, so that nothing is lost and the CPU-seconds still add up.
 */
public final class RollUps {

    /** A window's rows are filed by group of users, so that it can be published a part at a time. */
    private static final int GROUPS = 64;

    private static final HexFormat HEX = HexFormat.of();

    private record UserWindow(long startMillis, String user) {}

    private record RunKey(String job, String run) {}

    private final AggregatorSettings settings;
    private final long lengthMillis;
    private final Store<Piece> open;
    private final Store<DecayedTotal> totals;

    /** {@code open} holds a row for each window, run and node, so no row grows with a job's width. */
    public RollUps(AggregatorSettings settings, Store<Piece> open, Store<DecayedTotal> totals) {
        this.settings = settings;
        this.lengthMillis = settings.rollUp().toMillis();
        this.open = open;
        this.totals = totals;
    }

    public void accept(Piece piece) {
        int group = Math.floorMod(piece.user().hashCode(), GROUPS);
        String key =
                place(startOf(piece.startMillis()), group) + "/" + piece.job() + "/" + piece.run() + "/" + piece.node();
        open.put(key, open.get(key).map(earlier -> earlier.plus(piece)).orElse(piece));
    }

    /** Publishes the windows that ended a node window or more before {@code brokerMillis}. */
    public List<Message> closeDue(long brokerMillis) {
        return closeDue(brokerMillis, Integer.MAX_VALUE);
    }

    /**
     * Stops once it has {@code enough} records, so that a large cluster's roll-ups do not hold up its node windows.
     * What has been due for a whole node window is published regardless.
     */
    public List<Message> closeDue(long brokerMillis, int enough) {
        long window = settings.window().toMillis();
        long overdueBefore = startOf(brokerMillis - 2 * window);
        long dueBefore = startOf(brokerMillis - window);
        List<Message> out = new ArrayList<>();
        closeBefore(place(overdueBefore, 0), out);
        for (int group = 1; overdueBefore < dueBefore && group <= GROUPS && out.size() < enough; group++) {
            closeBefore(place(overdueBefore, group), out);
        }
        return out;
    }

    private void closeBefore(String limit, List<Message> out) {
        Map<UserWindow, Map<RunKey, List<Piece>>> due = new LinkedHashMap<>();
        open.forEachBefore(limit, (key, piece) -> {
            due.computeIfAbsent(
                            new UserWindow(startOf(piece.startMillis()), piece.user()), window -> new LinkedHashMap<>())
                    .computeIfAbsent(new RunKey(piece.job(), piece.run()), run -> new ArrayList<>())
                    .add(piece);
            open.delete(key);
        });
        due.forEach((window, runs) -> {
            runs.forEach((run, pieces) -> out.add(jobUsage(window, run, pieces).toMessage()));
            List<Piece> all = runs.values().stream().flatMap(List::stream).toList();
            out.add(userUsage(window, runs.size(), all).toMessage());
        });
    }

    private JobUsage jobUsage(UserWindow window, RunKey run, List<Piece> nodes) {
        return new JobUsage(
                run.job(),
                run.run(),
                window.user(),
                Instant.ofEpochMilli(window.startMillis()),
                Instant.ofEpochMilli(window.startMillis() + lengthMillis),
                nodes.size(),
                sum(nodes, piece -> coverage(piece) / nodes.size()),
                sum(nodes, Piece::granted),
                sum(nodes, Piece::used),
                sum(nodes, Piece::demand),
                sum(nodes, Piece::cpuSeconds),
                nodes.stream().mapToLong(Piece::memoryBytes).sum());
    }

    private UserUsage userUsage(UserWindow window, int runs, List<Piece> pieces) {
        long end = window.startMillis() + lengthMillis;
        double cpuSeconds = sum(pieces, Piece::cpuSeconds);
        DecayedTotal total =
                totals.get(window.user()).orElse(new DecayedTotal(0, end)).plus(cpuSeconds, end, settings.halfLife());
        totals.put(window.user(), total);
        return new UserUsage(
                window.user(),
                Instant.ofEpochMilli(window.startMillis()),
                Instant.ofEpochMilli(end),
                runs,
                sum(pieces, piece -> piece.granted() * coverage(piece)),
                sum(pieces, piece -> piece.used() * coverage(piece)),
                sum(pieces, piece -> piece.demand() * coverage(piece)),
                cpuSeconds,
                rounded(total.cpuSeconds()),
                settings.halfLife().toSeconds());
    }

    private double coverage(Piece piece) {
        return Math.min(1, (double) piece.millis() / lengthMillis);
    }

    private long startOf(long timeMillis) {
        return timeMillis - Math.floorMod(timeMillis, lengthMillis);
    }

    /** Sorts by time, and then by group. */
    private static String place(long startMillis, int group) {
        return HEX.toHexDigits(startMillis - Long.MIN_VALUE) + HEX.toHexDigits((byte) group);
    }

    private static double sum(List<Piece> pieces, ToDoubleFunction<Piece> figure) {
        double sum = 0;
        for (Piece piece : pieces) {
            sum += figure.applyAsDouble(piece);
        }
        return rounded(sum);
    }
}
