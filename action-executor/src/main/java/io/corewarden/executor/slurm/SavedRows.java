package io.corewarden.executor.slurm;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What saved files hold, of whatever form, as the rows that a live poll would have given. */
final class SavedRows {

    final List<Row> jobs = new ArrayList<>();
    final List<Row> nodes = new ArrayList<>();
    final List<String> problems = new ArrayList<>();

    /** By raw job id, in the order of the job's nodes. Only JSON tells. */
    final Map<String, List<Integer>> cpusPerNode = new HashMap<>();
}
