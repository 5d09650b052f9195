package io.corewarden.executor.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.Node;
import io.corewarden.executor.command.ChildProcesses;
import io.corewarden.executor.scheduler.Listing;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads what squeue and sinfo wrote to files, to show what would be understood of a cluster without being on it. */
public final class SavedListings {

    public static final String SQUEUE = "squeue -a -O 'JobID:|,JobArrayID:|,UserName:|,State:|,Partition:|,NumCPUs:|,"
            + "PriorityLong:|,RestartCnt:|,SubmitTime:|,StartTime:|,NodeList:|'";
    public static final String SINFO = "sinfo -a -N -O 'NodeList:|,Partition:|,StateLong:|,CPUs:|'";

    /** Columns that an owner fills, line breaks included. */
    private static final Set<String> FORGEABLE = Set.of(
            "NAME",
            "COMMENT",
            "ACCOUNT",
            "WCKEY",
            "WORK_DIR",
            "COMMAND",
            "STDIN",
            "STDOUT",
            "STDERR",
            "NETWORK",
            "EXTRA",
            "CONTAINER",
            "BURST_BUFFER");

    private static final List<Field> NODE_FIELDS =
            List.of(Field.NODES, Field.PARTITION, Field.NODE_STATE, Field.NODE_CPUS, Field.NODE_CPUS_BY_USE);

    private SavedListings() {}

    /** Any number of files of either kind, told apart by their headers. Of a job listed twice, the later row counts. */
    public static Listing read(List<Path> files) throws UnreadableListingException {
        List<Row> jobRows = new ArrayList<>();
        List<Row> nodeRows = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        for (Path file : files) {
            try {
                SavedTable table = SavedTable.parse(text(file));
                if (table.titles().contains(Field.ID.title())) {
                    jobRows.addAll(jobRows(table));
                } else {
                    nodeRows.addAll(nodeRows(table));
                }
                table.problems().forEach(problem -> problems.add(file + ": " + problem));
            } catch (IllegalArgumentException e) {
                throw new UnreadableListingException(
                        file + " " + e.getMessage() + ". Save the output of " + SQUEUE + " or of " + SINFO);
            }
        }
        List<Node> nodes = Rows.nodes(nodeRows, problems);
        Map<String, Integer> nodeCpus = Placements.cpusByName(nodes);
        Map<String, Job> jobs = new LinkedHashMap<>();
        Rows.jobs(jobRows, problems)
                .forEach(job -> jobs.put(job.id(), job.placed(Placements.upperBound(job, nodeCpus))));
        return new Listing(List.copyOf(jobs.values()), nodes, problems);
    }

    private static List<Row> jobRows(SavedTable table) {
        List<String> titles = table.titles();
        require(titles, Field.STATE, Field.STATE);
        require(titles, Field.CPUS, Field.CPUS);
        require(titles, Field.USER, Field.UID);
        titles.stream()
                .filter(FORGEABLE::contains)
                .findFirst()
                .filter(title -> !table.forgeryProof())
                .ifPresent(title -> {
                    throw new IllegalArgumentException(
                            "has the column " + title + ", with which a job's owner can forge rows");
                });
        List<Row> rows = new ArrayList<>();
        for (List<String> cells : table.rows()) {
            Map<Field, String> values = values(titles, cells, Field.OF_JOBS);
            // The two ids share a title, and may come in either order or alone. Only the raw one is always a number.
            String first = cells.get(titles.indexOf(Field.ID.title()));
            String last = cells.get(titles.lastIndexOf(Field.ID.title()));
            values.remove(Field.RAW_ID);
            values.put(Field.ID, isNumber(first) ? last : first);
            if (isNumber(first) || isNumber(last)) {
                values.put(Field.RAW_ID, isNumber(first) ? first : last);
            }
            rows.add(new Row(values));
        }
        return rows;
    }

    private static List<Row> nodeRows(SavedTable table) {
        require(table.titles(), Field.NODES, Field.ID);
        require(table.titles(), Field.NODE_CPUS, Field.NODE_CPUS_BY_USE);
        List<Row> rows = table.rows().stream()
                .map(cells -> new Row(values(table.titles(), cells, NODE_FIELDS)))
                .toList();
        if (rows.stream().anyMatch(row -> row.text(Field.NODES).matches(".*[\\[,].*"))) {
            throw new IllegalArgumentException("has rows for several nodes at once, as sinfo gives without -N");
        }
        return rows;
    }

    private static Map<Field, String> values(List<String> titles, List<String> cells, List<Field> wanted) {
        Map<Field, String> values = new EnumMap<>(Field.class);
        wanted.stream()
                .filter(field -> titles.contains(field.title()))
                .forEach(field -> values.put(field, cells.get(titles.indexOf(field.title()))));
        return values;
    }

    private static void require(List<String> titles, Field field, Field orElse) {
        if (!titles.contains(field.title()) && !titles.contains(orElse.title())) {
            throw new IllegalArgumentException("has no column " + field.title());
        }
    }

    private static boolean isNumber(String text) {
        return text.matches("\\d+");
    }

    private static String text(Path file) throws UnreadableListingException {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(ChildProcesses.MAX_OUTPUT_BYTES + 1);
            if (bytes.length > ChildProcesses.MAX_OUTPUT_BYTES) {
                throw new IllegalArgumentException(
                        "is larger than " + (ChildProcesses.MAX_OUTPUT_BYTES >> 20) + " MiB");
            }
            return new String(bytes, UTF_8).replaceFirst("\\A\uFEFF", "").replace("\r\n", "\n");
        } catch (NoSuchFileException e) {
            throw new UnreadableListingException(file + " does not exist");
        } catch (AccessDeniedException e) {
            throw new UnreadableListingException(file + " cannot be read: permission denied");
        } catch (IOException e) {
            throw new UnreadableListingException(file + " cannot be read: " + e.getMessage());
        }
    }
}
