package io.corewarden.executor.slurm;

import io.corewarden.bus.text.Text;
import io.corewarden.executor.saved.SavedFile;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** What the columns of a saved table mean. Its header tells jobs from nodes. */
final class SavedColumns {

    /** The columns that Slurm fills, or checks. Any other may hold an owner's text, line breaks included. */
    private static final Pattern TRUSTED =
            Pattern.compile("JOBID|HET_JOB_\\w+|ARRAY_\\w+_ID|UID|USER|GROUP(_ID)?|STATE|ST"
                    + "|PARTITION|QOS|PRIORITY|NICE|REASON|ADMIN_COMMENT|REQUEUE|RESTART_COUNT|BATCH_FLAG|OVER_SUBSCRIBE"
                    + "|TIME(_LIMIT|_LEFT|_MIN)?|\\w+_TIME|(MIN_|MAX_)?(CPUS|NODES|MEMORY)|TASKS|CPUS_PER_TASK"
                    + "|NODELIST(\\(REASON\\))?|(REQ|EXC)_NODES|SCHEDNODES|EXEC_HOST|RESERVATION|DEPENDENCY|FEATURES|LICENSES"
                    + "|TRES_(ALLOC|PER_\\w+)");

    private static final Pattern WHOLE_TIME = Pattern.compile("\\d{1,11}|\\d{4}-\\d\\d-\\d\\dT.*");

    private static final List<Field> NODE_FIELDS = List.of(
            Field.NODES, Field.PARTITION, Field.NODE_STATE, Field.NODE_FLAGS, Field.NODE_CPUS, Field.NODE_CPUS_BY_USE);

    private SavedColumns() {}

    /** Throws an {@link IllegalArgumentException} with the cause if the file is no such listing. */
    static void read(SavedFile file, SavedRows into) {
        SavedTable table = SavedTable.parse(file.text());
        if (table.titles().contains(Field.ID.title())) {
            requireJobColumns(table);
            table.rows().forEach(cells -> into.jobs.add(job(table.titles(), cells)));
        } else {
            require(table.titles(), Field.NODES, Field.ID);
            require(table.titles(), Field.NODE_CPUS, Field.NODE_CPUS_BY_USE);
            table.rows().forEach(cells -> into.nodes.add(node(table.titles(), cells)));
        }
        table.problems().forEach(problem -> into.problems.add(Text.printable(file.name(), 500) + ": " + problem));
    }

    private static void requireJobColumns(SavedTable table) {
        require(table.titles(), Field.STATE, Field.STATE);
        require(table.titles(), Field.CPUS, Field.CPUS);
        require(table.titles(), Field.USER, Field.UID);
        for (String title : table.titles()) {
            if (!table.forgeryProof() && !TRUSTED.matcher(title).matches()) {
                throw new IllegalArgumentException("has the column " + Text.printable(title, 40)
                        + ", which may hold text with which a job's owner can forge rows");
            }
        }
    }

    private static Row job(List<String> titles, List<String> cells) {
        Map<Field, String> values = values(titles, cells, Field.OF_JOBS);
        // The two ids share a title, and may come in either order or alone. Only the raw one is always a number.
        String first = cells.get(titles.indexOf(Field.ID.title()));
        String last = cells.get(titles.lastIndexOf(Field.ID.title()));
        String id = isNumber(first) ? last : first;
        // Unless told otherwise, squeue cuts a long list of tasks short.
        values.put(Field.ID, id.contains("_[") && !id.endsWith("]") ? id.replaceFirst("\\.*$", "...]") : id);
        values.remove(Field.RAW_ID);
        if (isNumber(first) || isNumber(last)) {
            values.put(Field.RAW_ID, isNumber(first) ? first : last);
        }
        // With SLURM_TIME_FORMAT a time can be "Ystday 20:14", or anything else. The job is read without it.
        for (Field time : List.of(Field.SUBMITTED, Field.STARTED)) {
            values.computeIfPresent(
                    time, (same, text) -> WHOLE_TIME.matcher(text).matches() ? text : null);
        }
        return new Row(values);
    }

    private static Row node(List<String> titles, List<String> cells) {
        Row row = new Row(values(titles, cells, NODE_FIELDS));
        if (row.text(Field.NODES).matches(".*[\\[,].*")) {
            throw new IllegalArgumentException("has rows for several nodes at once, as sinfo gives without -N");
        }
        return row;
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
}
