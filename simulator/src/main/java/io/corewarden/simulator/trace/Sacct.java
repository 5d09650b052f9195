package io.corewarden.simulator.trace;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What Slurm's sacct prints, with its heading, and with the columns in any order. */
final class Sacct implements Format {

    static final String EXPORT = "sacct --allusers --allocations --parsable2 --starttime 2026-01-01"
            + " --format JobID,User,Group,Submit,Eligible,Start,End,Elapsed,AllocCPUS,State";

    private static final String[] ID = {"jobid", "jobidraw"};
    private static final String[] USER = {"user", "uid"};
    private static final String[] CPUS = {"alloccpus", "ncpus", "reqcpus"};
    private static final String[] RESOURCES = {"alloctres", "reqtres"};
    private static final Set<String> NO_TIME = Set.of("", "unknown", "none");
    private static final Set<String> UNFINISHED = Set.of("RUNNING", "SUSPENDED");
    private static final Pattern CPUS_IN_RESOURCES = Pattern.compile("\\bcpu=([^,]+)");

    private SacctLayout layout;

    private Sacct(SacctLayout layout) {
        this.layout = layout;
    }

    static Optional<Format> recognise(String line) throws TraceException {
        return heading(line).map(Sacct::new);
    }

    private static Optional<SacctLayout> heading(String line) throws TraceException {
        String lower = line.toLowerCase(Locale.ROOT);
        if (!lower.contains("jobid") && !lower.contains("submit")) {
            return Optional.empty();
        }
        SacctLayout layout = new SacctLayout(line);
        if (!has(layout, ID) && !(has(layout, USER) && has(layout, "submit"))) {
            return Optional.empty();
        }
        List<String> missing = new ArrayList<>();
        if (!has(layout, USER)) {
            missing.add("User");
        }
        if (!has(layout, "submit", "eligible")) {
            missing.add("Submit");
        }
        if (!has(layout, "elapsed", "elapsedraw") && !(has(layout, "start") && has(layout, "end"))) {
            missing.add("Elapsed (or Start and End)");
        }
        if (!has(layout, CPUS) && !has(layout, RESOURCES)) {
            missing.add("AllocCPUS");
        }
        if (!missing.isEmpty()) {
            throw new TraceException("this looks like a Slurm listing, but it lacks the columns "
                    + String.join(", ", missing) + ". Export the history with: " + EXPORT);
        }
        return Optional.of(layout);
    }

    private static boolean has(SacctLayout layout, String... anyOf) {
        return Stream.of(anyOf).anyMatch(layout.names()::contains);
    }

    @Override
    public String name() {
        return "sacct output";
    }

    /** Exports that were joined repeat the heading, perhaps with other columns. */
    @Override
    public boolean isFurniture(String line) throws TraceException {
        Optional<SacctLayout> next = line.chars().anyMatch(Character::isDigit) ? Optional.empty() : heading(line);
        next.ifPresent(found -> layout = found);
        return next.isPresent() || layout.takesAsRule(line);
    }

    @Override
    public TraceJob read(String line) throws UnusableRow {
        List<String> cells = layout.cells(line);
        String id = cell(cells, ID);
        String user = cell(cells, USER);
        // A step has no user, which tells it where its id is absent or was cut short before the dot.
        if (id.contains(".") || (user.isEmpty() && (id.isEmpty() || id.endsWith("+")))) {
            throw new UnusableRow(Skip.NOT_A_JOB);
        }
        if (has(layout, "start") && !isTime(cell(cells, "start"))) {
            throw new UnusableRow(Skip.NEVER_RAN);
        }
        if (UNFINISHED.contains(cell(cells, "state")) || (has(layout, "end") && !isTime(cell(cells, "end")))) {
            throw new UnusableRow(Skip.UNFINISHED);
        }
        String group = cell(cells, "group", "gid");
        return new TraceJob(
                id.endsWith("+") ? "" : id,
                user,
                group.isEmpty() ? null : group,
                time(cells, isTime(cell(cells, "eligible")) ? "eligible" : "submit"),
                runSeconds(cells),
                cpus(cells));
    }

    /** Elapsed comes first: Start and End are local times, between which the clocks may have been changed. */
    private long runSeconds(List<String> cells) throws UnusableRow {
        if (has(layout, "elapsedraw")) {
            return Fields.number("ElapsedRaw", cell(cells, "elapsedraw"));
        }
        return has(layout, "elapsed")
                ? Fields.elapsed("Elapsed", cell(cells, "elapsed"))
                : time(cells, "end") - time(cells, "start");
    }

    private int cpus(List<String> cells) throws UnusableRow {
        Matcher resources = CPUS_IN_RESOURCES.matcher(cell(cells, RESOURCES));
        String count = !has(layout, CPUS) && resources.find() ? resources.group(1) : cell(cells, CPUS);
        // Some releases abbreviate 2048 to 2K.
        if (count.matches("\\d{1,6}(\\.\\d{1,3})?K")) {
            return Fields.cpus(Math.round(1024 * Double.parseDouble(count.substring(0, count.length() - 1))));
        }
        return Fields.cpus(Fields.number("the CPU count", count));
    }

    private long time(List<String> cells, String column) throws UnusableRow {
        String text = cell(cells, column);
        if (text.matches("\\d{9,10}")) {
            return Long.parseLong(text);
        }
        try {
            return LocalDateTime.parse(text.replace(' ', 'T')).toEpochSecond(ZoneOffset.UTC);
        } catch (DateTimeParseException e) {
            throw UnusableRow.unreadable("the " + column + " time is " + Fields.quote(text)
                    + ", and not like 2026-01-31T09:30:00; export with SLURM_TIME_FORMAT=standard");
        }
    }

    private static boolean isTime(String text) {
        return !NO_TIME.contains(text.toLowerCase(Locale.ROOT));
    }

    /** From the first of these columns that there is; empty if there is none. */
    private String cell(List<String> cells, String... columns) {
        for (String column : columns) {
            int at = layout.names().indexOf(column);
            if (at >= 0) {
                return cells.get(at);
            }
        }
        return "";
    }
}
