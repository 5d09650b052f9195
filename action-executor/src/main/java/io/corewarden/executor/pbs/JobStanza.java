package io.corewarden.executor.pbs;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The attributes of one job, as its lines come in. A name that comes twice was once inside a user's value (see {@link
 * JobStanzas}). The true line is then the one that ends a stretch too long for a value or, failing that, the last one
 * before such a line of a later attribute.
 */
final class JobStanza {
    private static final String RESOURCE = "Resource_List.";

    /** In the order in which PBS prints them. What is not here, nor a resource, is not kept. */
    private static final List<String> ORDER = List.of(("Job_Name Job_Owner job_state queue server"
                    + " Account_Name Checkpoint ctime depend exec_host exec_vnode Execution_Time group_list Hold_Types"
                    + " interactive Join_Path Keep_Files Mail_Points mtime Priority qtime Rerunable"
                    + " Resource_List.ncpus Resource_List.nodect Resource_List.place Resource_List.select schedselect"
                    + " stime session_id stagein substate User_List egroup comment etime reserve_ID run_count"
                    + " array_indices_remaining project start_time start_count resources_released max_run_subjobs")
            .split(" "));

    private static final Map<String, Integer> RANKS =
            IntStream.range(0, ORDER.size()).boxed().collect(Collectors.toMap(ORDER::get, rank -> rank));

    /** These come before any text that could hold a line feed. */
    private static final Set<String> HEAD = Set.of("Job_Name", "Job_Owner", "job_state", "queue", "server");

    /** PBS writes or checks these, so a stretch of lines goes on through them. */
    private static final Set<String> CHECKED = Set.of(("Checkpoint ctime exec_host exec_vnode Execution_Time Hold_Types"
                    + " interactive Join_Path Keep_Files Mail_Points mtime Priority qtime Rerunable Resource_List.mem"
                    + " Resource_List.mpiprocs Resource_List.ncpus Resource_List.nodect Resource_List.place"
                    + " Resource_List.walltime stime session_id substate etime run_count")
            .split(" "));

    private static final int MAX_REPEATS = 1_000;

    private final String id;
    private final Map<String, StringBuilder> values = new HashMap<>();
    private final Set<String> settled = new HashSet<>();
    private final Map<String, List<StringBuilder>> replaced = new HashMap<>();
    private final Set<String> repeated = new HashSet<>();
    private @Nullable StringBuilder open;
    private int stretch;
    private int provenRank = -1;
    private int kept;

    JobStanza(String id) {
        this.id = id;
    }

    static boolean isInHead(String name) {
        return HEAD.contains(name) || name.startsWith("resources_used.");
    }

    String id() {
        return id;
    }

    void add(String line, @Nullable Attribute attribute) {
        if (attribute == null) {
            stretch = 0;
            if (open != null && Attribute.isFold(line) && kept < 4 * Lines.MAX_LENGTH) {
                open.append(Attribute.unfolded(line));
                kept += line.length();
            } else {
                open = null;
            }
            return;
        }
        String name = attribute.name();
        stretch += JobStanzas.width(line);
        boolean proven = stretch > JobStanzas.FOLD;
        open = RANKS.containsKey(name) || name.startsWith(RESOURCE) ? keep(attribute, proven) : null;
        if (proven) {
            provenRank = Math.max(provenRank, RANKS.getOrDefault(name, -1));
        }
        if (!CHECKED.contains(name)) {
            stretch = 0;
        }
    }

    Stanza toStanza() {
        Map<String, String> attributes = new HashMap<>();
        values.forEach((name, value) -> attributes.put(name, value.toString()));
        return new Stanza(id, attributes);
    }

    /** Whether a user's text has a line of this name. */
    boolean isRepeated(String name) {
        return repeated.contains(name);
    }

    /** The values that lost to a later line, latest first. */
    List<String> rivalsOf(String name) {
        return replaced.getOrDefault(name, List.of()).stream()
                .map(StringBuilder::toString)
                .toList();
    }

    private @Nullable StringBuilder keep(Attribute attribute, boolean proven) {
        String name = attribute.name();
        StringBuilder earlier = values.get(name);
        if (earlier != null) {
            repeated.add(name);
            if (settled.contains(name) || provenRank > RANKS.getOrDefault(name, ORDER.indexOf("schedselect"))) {
                return null;
            }
            List<StringBuilder> rivals = replaced.computeIfAbsent(name, any -> new ArrayList<>());
            if (rivals.size() < MAX_REPEATS) {
                rivals.add(0, earlier);
            }
        } else if (values.size() >= Stanzas.MAX_ATTRIBUTES && !RANKS.containsKey(name)) {
            return null;
        }
        if (proven || HEAD.contains(name)) {
            settled.add(name);
        }
        kept += attribute.value().length();
        StringBuilder value = new StringBuilder(kept < 4 * Lines.MAX_LENGTH ? attribute.value() : "");
        values.put(name, value);
        return value;
    }
}
