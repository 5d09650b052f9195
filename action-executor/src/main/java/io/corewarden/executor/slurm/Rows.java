package io.corewarden.executor.slurm;

import io.corewarden.bus.state.Node;
import io.corewarden.bus.text.Text;
import io.corewarden.executor.scheduler.Shelf;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the rows of a listing. One that cannot be read is one problem, and the rest are read. */
final class Rows {

    private static final Pattern NODE_NAME = Pattern.compile("\\w[\\w.-]{0,254}");

    /** The suffixes allowed are those of power saving and backfill plans; others mean no answer, or maintenance. */
    private static final Pattern TAKES_JOBS = Pattern.compile(
            "(idle|mixed|allocated|completing|reserved|planned|powered_down|powering_up|powering_down)[+~#%!-]?");

    private static final Pattern ELASTIC = Pattern.compile("(?i)cloud|dynamic");

    private static final Pattern DEFAULT_MARK = Pattern.compile("\\*$");

    private Rows() {}

    static List<SlurmJob> jobs(List<Row> rows, List<String> problems) {
        List<SlurmJob> jobs = new ArrayList<>();
        Shelf shelf = new Shelf();
        rows.forEach(row -> job(row, shelf, problems).ifPresent(jobs::add));
        return jobs;
    }

    static Optional<SlurmJob> job(Row row, Shelf shelf, List<String> problems) {
        try {
            return Optional.of(SlurmJob.of(row, shelf));
        } catch (IllegalArgumentException e) {
            problems.add(problem("Job", row.text(Field.ID), e));
            return Optional.empty();
        }
    }

    /** For where memory does not matter. */
    static List<Node> nodes(List<Row> rows, List<String> problems) {
        return nodes(rows, false, problems);
    }

    /** sinfo has a row for each node and partition. */
    static List<Node> nodes(List<Row> rows, boolean booksMemory, List<String> problems) {
        Map<String, Node> nodes = new LinkedHashMap<>();
        for (Row row : rows) {
            try {
                Node node = node(row, booksMemory);
                nodes.merge(node.name(), node, Rows::inBothQueues);
            } catch (IllegalArgumentException e) {
                problems.add(problem("Node", row.text(Field.NODES), e));
            }
        }
        return List.copyOf(nodes.values());
    }

    private static Node node(Row row, boolean booksMemory) {
        String name = row.text(Field.NODES);
        if (!NODE_NAME.matcher(name).matches()) {
            throw row.unreadable(Field.NODES);
        }
        String partition =
                Text.printable(DEFAULT_MARK.matcher(row.text(Field.PARTITION)).replaceFirst(""), 256);
        boolean available = !row.has(Field.NODE_STATE)
                || TAKES_JOBS
                        .matcher(row.text(Field.NODE_STATE).toLowerCase(Locale.ROOT))
                        .matches();
        List<String> features = Stream.of(row.text(Field.NODE_FEATURES).split(","))
                .filter(feature -> !feature.isEmpty())
                .map(feature -> Text.printable(feature, 256).intern())
                .toList();
        return new Node(
                name.intern(),
                cpus(row),
                available,
                partition.isEmpty() ? List.of() : List.of(partition.intern()),
                features,
                ELASTIC.matcher(row.text(Field.NODE_FLAGS)).find(),
                booksMemory ? unbookedBytes(row) : null,
                NodeCapacity.of(row));
    }

    /** Suspended jobs keep theirs booked. */
    private static long unbookedBytes(Row row) {
        return Math.max(0, row.number(Field.NODE_MEMORY) - row.number(Field.NODE_BOOKED_MEMORY)) << 20;
    }

    private static int cpus(Row row) {
        if (row.has(Field.NODE_CPUS)) {
            return row.count(Field.NODE_CPUS);
        }
        String byUse = row.text(Field.NODE_CPUS_BY_USE);
        if (!byUse.matches("(\\d+/){3}\\d{1,9}")) {
            throw row.unreadable(Field.NODE_CPUS_BY_USE);
        }
        return Integer.parseInt(byUse.substring(byUse.lastIndexOf('/') + 1));
    }

    private static Node inBothQueues(Node one, Node other) {
        List<String> queues = Stream.concat(one.queues().stream(), other.queues().stream())
                .distinct()
                .sorted()
                .toList();
        return new Node(
                one.name(),
                one.cpus(),
                one.available(),
                queues,
                one.features(),
                one.elastic(),
                one.unbookedMemoryBytes(),
                one.capacity());
    }

    private static String problem(String kind, String name, IllegalArgumentException why) {
        return kind + " " + Text.printable(name, 60) + " is left out: " + why.getMessage() + ".";
    }
}
