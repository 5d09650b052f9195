package io.corewarden.simulator.scenario;

import io.corewarden.api.Settings;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.text.Durations;
import io.corewarden.bus.text.NodeNames;
import io.corewarden.bus.text.Text;
import io.corewarden.simulator.SimulatedCluster;
import io.corewarden.simulator.Workload;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads one scenario. A name or a time that cannot come up is refused, or the test would pass for no reason. */
final class ScenarioReader {

    private static final Duration MAX_LENGTH = Duration.ofDays(7);
    private static final Instant LATEST_START = Instant.parse("3000-01-01T00:00:00Z");
    private static final int MAX_NODES = 100;
    private static final int MAX_JOBS = 1_000;
    private static final int MAX_ITEMS = 1_000;
    private static final int MAX_CPUS = 4_096;
    private static final int MAX_NAME = 64;
    private static final double GIB = 1L << 30;
    private static final double MAX_GIB = 100_000;
    private static final Scenario.Node USUAL_NODE = new Scenario.Node("node01", 64, 256L << 30, List.of());
    private static final List<Action> ACTIONS = List.copyOf(EnumSet.complementOf(EnumSet.of(Action.UNKNOWN)));

    private final Settings section;
    private final List<String> policies;
    private final Duration length;
    private final List<Scenario.Node> nodes = new ArrayList<>();
    private final List<Scenario.Job> jobs = new ArrayList<>();

    ScenarioReader(Settings section, List<String> policies) {
        this.section = section;
        this.policies = policies;
        require(section, "length", "30m");
        this.length = section.duration("length", MAX_LENGTH, Duration.ofSeconds(1), MAX_LENGTH);
    }

    Scenario read() {
        require(section, "name", "an idle job is warned");
        require(section, "expect", "[]");
        items(section, "nodes", MAX_NODES).forEach(node -> nodes.add(node(node)));
        if (nodes.isEmpty()) {
            nodes.add(USUAL_NODE);
        }
        items(section, "jobs", MAX_JOBS).forEach(job -> jobs.add(job(job)));
        return new Scenario(
                section.text("name").orElseThrow().strip(),
                start(),
                length,
                List.copyOf(nodes),
                List.copyOf(jobs),
                items(section, "expect", MAX_ITEMS).stream()
                        .map(this::expectation)
                        .toList());
    }

    private Instant start() {
        Instant start = section.instant("start").orElse(SimulatedCluster.START);
        boolean dateAlone =
                section.text("start").filter(text -> !text.contains(":")).isPresent();
        if (dateAlone || start.isBefore(Instant.EPOCH) || start.isAfter(LATEST_START)) {
            throw section.invalid("start", "give a time with its offset, like 2027-01-04T09:00+01:00.");
        }
        return start.truncatedTo(ChronoUnit.SECONDS);
    }

    private Scenario.Node node(Settings node) {
        String name = name(node, "name", "node01");
        if (!name.matches("[A-Za-z0-9][\\w.-]*")) {
            throw node.invalid("name", "this is not a host's name. Write it like node01.");
        }
        if (nodes.stream().anyMatch(other -> NodeNames.canonical(other.name()).equals(NodeNames.canonical(name)))) {
            throw node.invalid("name", "another node has this name. Give each its own.");
        }
        List<Scenario.Silence> silences = new ArrayList<>();
        for (Settings silence : items(node, "silent", MAX_ITEMS)) {
            Duration earliest = silences.isEmpty()
                    ? Duration.ZERO
                    : silences.get(silences.size() - 1).to();
            Duration from = silence.duration("from", earliest, earliest, length);
            silences.add(new Scenario.Silence(from, silence.duration("to", length, from, length)));
        }
        return new Scenario.Node(
                name,
                node.integer("cpus", USUAL_NODE.cpus(), 1, MAX_CPUS),
                (long) (node.number("memory-gib", USUAL_NODE.memoryBytes() / GIB, 0.1, MAX_GIB) * GIB),
                silences);
    }

    private Scenario.Job job(Settings job) {
        String name = name(job, "name", "relax");
        if (jobs.stream().anyMatch(other -> other.name().equals(name))) {
            throw job.invalid("name", "another job has this name. Give each its own, or write 'count: 2'.");
        }
        int cpus = job.integer("cpus", 1, 1, MAX_CPUS);
        if (nodes.stream().noneMatch(node -> node.cpus() >= cpus)) {
            throw job.invalid(
                    "cpus", "no node has so many, so the job would never start. Add a larger one to 'nodes'.");
        }
        int count = job.integer("count", 1, 1, MAX_JOBS);
        if (count + jobs.stream().mapToInt(Scenario.Job::count).sum() > MAX_JOBS) {
            throw job.invalid("count", "a scenario has at most " + MAX_JOBS + " jobs. Use fewer and wider ones.");
        }
        Duration submit = job.duration("submit", Duration.ZERO, Duration.ZERO, length);
        return new Scenario.Job(
                name,
                name(job, "user", "alice"),
                cpus,
                count,
                job.text("queue").orElse(null),
                job.text("group").orElse(null),
                job.text("account").orElse(null),
                submit,
                job.has("end") ? job.duration("end", length, submit, length) : null,
                usage(job, cpus));
    }

    /** Until told otherwise, a job uses its CPUs. Each entry keeps what it does not change. */
    private NavigableMap<Duration, Workload> usage(Settings job, int cpus) {
        NavigableMap<Duration, Workload> usage = new TreeMap<>();
        Workload last = Workload.of("solver", cpus);
        usage.put(Duration.ZERO, last);
        Duration earliest = Duration.ZERO;
        for (Settings entry : items(job, "usage", MAX_ITEMS)) {
            Duration from = entry.duration("from", Duration.ZERO, Duration.ZERO, length);
            if (from.compareTo(earliest) < 0) {
                throw entry.invalid(
                        "from", "must be later than in the entry before. It counts from the scenario's start.");
            }
            Workload next = Workload.of(
                            entry.has("program") ? name(entry, "program", "python3") : last.program(),
                            entry.number("cpus", last.cpus(), 0, MAX_CPUS))
                    .holding((long) (entry.number("memory-gib", last.memoryBytes() / GIB, 0, MAX_GIB) * GIB));
            last = entry.flag("confined", last.confined()) ? next.confinedToItsGrant() : next;
            usage.put(from, last);
            earliest = from.plusSeconds(1);
        }
        return usage;
    }

    private Expectation expectation(Settings wish) {
        require(wish, "at", "10m");
        require(wish, "policy", "overuse");
        require(wish, "do", "notify");
        Duration at = wish.duration("at", Duration.ZERO, Duration.ZERO, MAX_LENGTH);
        if (at.compareTo(length) > 0) {
            throw wish.invalid("at", "the scenario ends at " + Durations.format(length) + ". Give it more 'length'.");
        }
        oneOf(wish, "policy", policies);
        return new Expectation(
                at,
                wish.duration("within", Duration.ofMinutes(1), Duration.ZERO, MAX_LENGTH),
                wish.text("policy").orElseThrow(),
                wish.choice("do", ACTIONS).orElseThrow(),
                oneOf(wish, "job", jobs.stream().map(Scenario.Job::name).toList()),
                oneOf(
                        wish,
                        "user",
                        jobs.stream().map(Scenario.Job::user).distinct().toList()),
                oneOf(wish, "node", nodes.stream().map(Scenario.Node::name).toList()),
                wish.text("says").map(String::strip).orElse(null));
    }

    private static @Nullable String oneOf(Settings wish, String key, List<String> known) {
        String name = wish.text(key).orElse(null);
        if (name != null && !known.contains(name)) {
            throw wish.invalid(
                    key,
                    Text.printable(
                            "'" + name + "' is no " + key + " here. "
                                    + (known.isEmpty() ? "Add it." : "Write one of: " + String.join(", ", known) + "."),
                            500));
        }
        return name;
    }

    private static String name(Settings settings, String key, String example) {
        require(settings, key, example);
        String name = settings.text(key).orElseThrow();
        if (name.isBlank() || name.length() > MAX_NAME) {
            throw settings.invalid(key, "needs 1 to " + MAX_NAME + " characters.");
        }
        return name;
    }

    private static List<Settings> items(Settings settings, String key, int most) {
        List<Settings> items = settings.sections(key);
        if (items.size() > most) {
            throw settings.invalid(key, "has more than " + most + " entries. Split the scenario.");
        }
        return items;
    }

    private static void require(Settings settings, String key, String example) {
        if (!settings.has(key)) {
            throw settings.invalid(key, "is missing. Add it like '" + key + ": " + example + "'.");
        }
    }
}
