package io.corewarden.console.index;

import io.corewarden.bus.json.Json;
import io.corewarden.bus.usage.JobUsage;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.console.answer.Load;
import io.corewarden.console.ask.Period;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What each run and each node used. */
public final class UsageIndex {
    private static final Duration HOUR = Duration.ofHours(1);
    private static final Duration DAY = Duration.ofDays(1);
    private static final Duration LONGEST_WINDOW = Duration.ofMinutes(10);

    /** A run that was measured, and when it last was. */
    public record Run(String id, String user, Instant lastSeen) {}

    /** A run's last active window on one node. Its processes are read only when asked for, as a run may be wide. */
    public static final class Sighting {
        private static final int FIGURE_BYTES = 5 * Long.BYTES;

        private record Words(String user, List<NodeUsage.Program> topProcesses) {}

        private final ByteBuffer bytes;

        private Sighting(byte[] bytes) {
            this.bytes = ByteBuffer.wrap(bytes);
        }

        private static byte[] encode(Instant at, NodeUsage.Run run) {
            byte[] words = Json.bytes(new Words(run.user(), run.topProcesses()));
            return ByteBuffer.allocate(FIGURE_BYTES + words.length)
                    .putLong(Keys.millis(at))
                    .putDouble(run.granted())
                    .putDouble(run.used())
                    .putDouble(run.demand())
                    .putLong(run.memoryBytes())
                    .put(words)
                    .array();
        }

        public Instant at() {
            return Instant.ofEpochMilli(bytes.getLong(0));
        }

        public Load load() {
            return new Load(bytes.getDouble(8), bytes.getDouble(16), bytes.getDouble(24), bytes.getLong(32));
        }

        public List<NodeUsage.Program> topProcesses() {
            return words().topProcesses();
        }

        private Words words() {
            return Keys.filed(Arrays.copyOfRange(bytes.array(), FIGURE_BYTES, bytes.limit()), Words.class);
        }
    }

    private final Shelf shelf;
    private final Tracks nodes;
    private final Tracks runsOnNodes;
    private final Buckets sightings;
    private final Tracks totals;
    private final Buckets totalled;

    UsageIndex(Shelf shelf) {
        this.shelf = shelf;
        nodes = new Tracks(shelf, "n", HOUR, LONGEST_WINDOW, "threads", "granted", "used", "demand", "unattributed");
        runsOnNodes = new Tracks(shelf, "r", HOUR, LONGEST_WINDOW, "granted", "used", "demand");
        sightings = new Buckets(shelf, "s", DAY);
        totals = new Tracks(shelf, "t", DAY, LONGEST_WINDOW, "granted", "used", "demand");
        totalled = new Buckets(shelf, "u", DAY);
    }

    void add(NodeUsage usage, Instant appended) {
        // A window without coverage only charges what was pending.
        if (usage.coverage() <= 0) {
            return;
        }
        Duration window = Duration.between(usage.start(), usage.end());
        String day = sightings.open(usage.start(), appended);
        double granted = 0;
        double used = 0;
        double demand = 0;
        for (NodeUsage.Run run : usage.runs()) {
            if (run.coverage() > 0) {
                String name = Keys.of(run.job(), run.run(), usage.node());
                runsOnNodes.add(name, usage.start(), window, appended, run.granted(), run.used(), run.demand());
                // Once a job is stopped, what is wanted is what it ran before.
                if (!run.topProcesses().isEmpty() || shelf.get(day + name) == null) {
                    shelf.put(day + name, Sighting.encode(usage.end(), run));
                }
                granted += run.granted();
                used += run.used();
                demand += run.demand();
            }
        }
        int threads = usage.hardware().onlineThreads();
        nodes.add(
                Keys.of(usage.node()),
                usage.start(),
                window,
                appended,
                threads == 0 ? Double.NaN : threads,
                granted,
                used,
                demand,
                usage.unattributed());
    }

    void add(JobUsage usage, Instant appended) {
        if (usage.coverage() > 0) {
            String name = Keys.of(usage.job(), usage.run());
            Duration window = Duration.between(usage.start(), usage.end());
            totals.add(name, usage.start(), window, appended, usage.granted(), usage.used(), usage.demand());
            shelf.put(
                    totalled.open(usage.start(), appended) + name,
                    Json.bytes(new Run(usage.run(), usage.user(), usage.end())));
        }
    }

    /** Oldest first. */
    public List<Run> runsOf(String job) {
        Map<String, Run> runs = new HashMap<>();
        totalled.scan(Period.ALL, Keys.of(job), (key, json) -> {
            runs.put(Keys.lastPart(key), Keys.filed(json, Run.class));
            return true;
        });
        // A run is seen on a node a minute before it has a total.
        sightings.scan(Period.ALL, Keys.of(job), (key, bytes) -> {
            runs.computeIfAbsent(Keys.parts(key).get(1), run -> {
                Sighting sighting = new Sighting(bytes);
                return new Run(run, sighting.words().user(), sighting.at());
            });
            return true;
        });
        return runs.values().stream()
                .sorted(Comparator.comparing(Run::lastSeen).thenComparing(Run::id))
                .toList();
    }

    /** By node. */
    public Map<String, Sighting> sightingsOf(String job, String run) {
        Map<String, Sighting> found = new HashMap<>();
        sightings.scan(Period.ALL, Keys.of(job, run), (key, bytes) -> {
            found.merge(
                    Keys.lastPart(key),
                    new Sighting(bytes),
                    (before, later) -> later.load().used() > 0 ? later : before);
            return true;
        });
        return found;
    }

    public Track total(String job, String run, Period period) {
        return totals.track(Keys.of(job, run), period);
    }

    public Track onNode(String job, String run, String node, Period period) {
        return runsOnNodes.track(Keys.of(job, run, node), period);
    }

    public Track node(String node, Period period) {
        return nodes.track(Keys.of(node), period);
    }

    void dropNodeUsageBefore(Instant horizon) {
        nodes.dropBefore(horizon);
        runsOnNodes.dropBefore(horizon);
        sightings.dropBefore(horizon);
    }

    void dropJobUsageBefore(Instant horizon) {
        totals.dropBefore(horizon);
        totalled.dropBefore(horizon);
    }
}
