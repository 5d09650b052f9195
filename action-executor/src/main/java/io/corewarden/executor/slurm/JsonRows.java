package io.corewarden.executor.slurm;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A job or a node in JSON, as the row that squeue or sinfo would print for it. From release to release a number may be
 * plain or {@code {set, infinite, number}}, and a state a word or a list of words, so each value is taken as it comes.
 */
final class JsonRows {

    /** The flags that squeue shows in place of a job's state, the strongest first. */
    private static final List<String> SHOWN_FLAGS = List.of(
            "COMPLETING",
            "STAGE_OUT",
            "CONFIGURING",
            "RESIZING",
            "REQUEUED",
            "REQUEUE_FED",
            "REQUEUE_HOLD",
            "SPECIAL_EXIT",
            "STOPPED",
            "REVOKED",
            "RESV_DEL_HOLD",
            "SIGNALING");

    /** The flags with which a node still takes jobs. */
    private static final Pattern HARMLESS_FLAG =
            Pattern.compile("COMPLETING|RESERVED|PLANNED|CLOUD|DYNAMIC\\w*|POWER(ED|ING)?_(UP|DOWN)");

    private static final Pattern ASKED_CPUS = Pattern.compile("(?:^|,)cpu=(\\d+)");

    /** What Slurm prints for a 32-bit number that has no value, where it does not print null. */
    private static final String NO_VALUE = "4294967294";

    private static final Map<Field, String> JOB_KEYS = Map.ofEntries(
            Map.entry(Field.UID, "user_id"),
            Map.entry(Field.USER, "user_name"),
            Map.entry(Field.GROUP, "group_name"),
            Map.entry(Field.PARTITION, "partition"),
            Map.entry(Field.CPUS, "cpus"),
            Map.entry(Field.RESTARTS, "restart_cnt"),
            Map.entry(Field.PRIORITY, "priority"),
            Map.entry(Field.SUBMITTED, "submit_time"),
            Map.entry(Field.STARTED, "start_time"),
            Map.entry(Field.NODES, "nodes"),
            Map.entry(Field.REASON, "state_reason"),
            Map.entry(Field.ADMIN_COMMENT, "admin_comment"),
            Map.entry(Field.ACCOUNT, "account"),
            Map.entry(Field.NAME, "name"));

    private static final Map<Field, String> NODE_KEYS = Map.of(
            Field.NODES, "name",
            Field.NODE_MEMORY, "real_memory",
            Field.NODE_SOCKETS, "sockets",
            Field.NODE_CORES_PER_SOCKET, "cores",
            Field.NODE_THREADS_PER_CORE, "threads");

    private JsonRows() {}

    static Row job(JsonNode job) {
        Map<Field, String> values = values(job, JOB_KEYS);
        values.put(Field.RAW_ID, text(job.path("job_id")));
        values.put(Field.ID, id(job));
        List<String> state = words(job.path("job_state"));
        values.put(
                Field.STATE,
                SHOWN_FLAGS.stream().filter(state::contains).findFirst().orElse(state.isEmpty() ? "" : state.get(0)));
        Matcher asked = ASKED_CPUS.matcher(text(job.path("tres_req_str")));
        if (asked.find()) {
            // Slurm may give no count for a job that never started.
            values.putIfAbsent(Field.CPUS, asked.group(1));
        }
        if (job.path("hold").asBoolean()) {
            values.put(Field.PRIORITY, "0");
        }
        return new Row(values);
    }

    /** In the order of the job's nodes. Where a release gives only the cores, they are counted. */
    static List<Integer> cpusPerNode(JsonNode job) {
        JsonNode resources = job.path("job_resources");
        JsonNode nodes = resources.has("allocated_nodes")
                ? resources.path("allocated_nodes")
                : resources.path("nodes").path("allocation");
        List<Integer> shares = new ArrayList<>();
        for (JsonNode node : nodes) {
            JsonNode cpus = node.path("cpus");
            int count = cpus.isObject() ? cpus.path("count").asInt() : cpus.asInt();
            if (cpus.isMissingNode()) {
                for (JsonNode socket : node.path("sockets")) {
                    count += socket.path("cores").size();
                }
            }
            shares.add(count);
        }
        return shares;
    }

    /** One row for each of its partitions. */
    static List<Row> node(JsonNode node) {
        List<String> state = words(node.path("state"));
        state.addAll(words(node.path("state_flags")));
        state.replaceAll(word -> word.toUpperCase(Locale.ROOT));
        boolean plain = !state.isEmpty() && state.stream().skip(1).allMatch(HARMLESS_FLAG.asMatchPredicate());
        List<String> partitions = words(node.path("partitions"));
        List<Row> rows = new ArrayList<>();
        for (String partition : partitions.isEmpty() ? List.of("") : partitions) {
            Map<Field, String> values = values(node, NODE_KEYS);
            values.put(Field.PARTITION, partition);
            values.put(Field.NODE_CPUS, text(node.path("cpus")));
            values.put(Field.NODE_STATE, plain ? state.get(0) : "down");
            values.put(Field.NODE_FLAGS, String.join("+", state));
            values.put(Field.NODE_FEATURES, String.join(",", words(node.path("active_features"))));
            rows.add(new Row(values));
        }
        return rows;
    }

    private static String id(JsonNode job) {
        String array = text(job.path("array_job_id"));
        String tasks = text(job.path("array_task_string"));
        String task = text(job.path("array_task_id"));
        String leader = text(job.path("het_job_id"));
        if (isId(array) && !(tasks + task).isEmpty()) {
            return array + "_" + (tasks.isEmpty() ? task : "[" + tasks + "]");
        }
        return isId(leader) ? leader + "+" + text(job.path("het_job_offset")) : text(job.path("job_id"));
    }

    private static boolean isId(String number) {
        return !number.isEmpty() && !number.equals("0");
    }

    private static Map<Field, String> values(JsonNode entry, Map<Field, String> keys) {
        Map<Field, String> values = new EnumMap<>(Field.class);
        keys.forEach((field, key) -> values.put(field, text(entry.path(key))));
        values.values().removeIf(String::isEmpty);
        return values;
    }

    /** Empty for a value that is missing, null or not set. */
    private static String text(JsonNode value) {
        JsonNode plain = value.isObject() && value.path("set").asBoolean(true) ? value.path("number") : value;
        return plain.isTextual() || (plain.isNumber() && !plain.asText().equals(NO_VALUE)) ? plain.asText() : "";
    }

    private static List<String> words(JsonNode value) {
        List<String> words = new ArrayList<>();
        if (value.isArray()) {
            value.forEach(word -> words.add(text(word)));
        } else {
            words.add(text(value));
        }
        words.removeIf(String::isEmpty);
        return words;
    }
}
