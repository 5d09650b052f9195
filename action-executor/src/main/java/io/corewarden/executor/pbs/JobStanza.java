package io.corewarden.executor.pbs;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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

    /** These only show how far the job has come. */
    private static final Set<String> UNREAD = Set.of(
            "server Checkpoint depend Execution_Time Join_Path Keep_Files Mail_Points mtime Priority schedselect session_id etime"
                    .split(" "));

    /** These come before any text that could hold a line feed. */
    private static final Set<String> HEAD = Set.of("Job_Name", "Job_Owner", "job_state", "queue", "server");

    /** PBS writes or checks these, so a stretch of lines goes on through them. */
    private static final Set<String> CHECKED = Set.of(("Checkpoint ctime exec_host exec_vnode Execution_Time Hold_Types"
                    + " interactive Join_Path Keep_Files Mail_Points mtime Priority qtime Rerunable Resource_List.mem"
                    + " Resource_List.mpiprocs Resource_List.ncpus Resource_List.nodect Resource_List.place"
                    + " Resource_List.walltime stime session_id substate etime run_count")
            .split(" "));

    private record Known(int rank, boolean kept, boolean inHead, boolean checked) {
        static Known of(String name) {
            return new Known(ORDER.indexOf(name), !UNREAD.contains(name), HEAD.contains(name), CHECKED.contains(name));
        }
    }

    private static final Map<String, Known> KNOWN = Stream.concat(ORDER.stream(), CHECKED.stream())
            .distinct()
            .collect(Collectors.toMap(name -> name, Known::of));

    private static final Known SOME_RESOURCE = new Known(-1, true, false, false);
    private static final int RANK_OF_RESOURCES = ORDER.indexOf("schedselect");
    private static final int MAX_REPEATS = 1_000;
    private static final int MAX_KEPT = 4 * Lines.MAX_LENGTH;

    private final String id;
    private final Map<String, String> values = new HashMap<>(64);
    private final List<String> resources = new ArrayList<>();
    private final List<String> settled = new ArrayList<>(16);
    private final Map<String, List<String>> replaced = new HashMap<>();
    private final Set<String> repeated = new HashSet<>();

    /** The attribute that a folded line would continue, and what such lines have added so far. */
    private @Nullable String open;

    private @Nullable StringBuilder folded;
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

    void add(Line line, @Nullable Attribute attribute) {
        if (attribute == null) {
            stretch = 0;
            if (open != null && Attribute.isFold(line) && kept < MAX_KEPT) {
                folded = (folded == null ? new StringBuilder() : folded).append(Attribute.unfolded(line));
                kept += line.length();
            } else {
                close();
            }
            return;
        }
        close();
        String name = attribute.name();
        Known known = KNOWN.get(name);
        if (known == null && name.startsWith(RESOURCE)) {
            known = SOME_RESOURCE;
        }
        if (known == null) {
            stretch = 0;
            return;
        }
        stretch += JobStanzas.width(line);
        boolean proven = stretch > JobStanzas.FOLD;
        if (known.kept() && keep(attribute, known, proven)) {
            open = name;
        }
        if (proven) {
            provenRank = Math.max(provenRank, known.rank());
        }
        if (!known.checked()) {
            stretch = 0;
        }
    }

    private void close() {
        if (open != null && folded != null) {
            values.merge(open, folded.toString(), String::concat);
        }
        open = null;
        folded = null;
    }

    Stanza toStanza() {
        close();
        return new Stanza(id, values);
    }

    /** Those of its {@code Resource_List}, by name. */
    Map<String, String> resources() {
        close();
        Map<String, String> byName = new HashMap<>();
        resources.forEach(name -> byName.put(name.substring(RESOURCE.length()), values.get(name)));
        return byName;
    }

    /** Whether a user's text has a line of this name. */
    boolean isRepeated(String name) {
        return repeated.contains(name);
    }

    /** The values that lost to a later line, latest first. */
    List<String> rivalsOf(String name) {
        return replaced.getOrDefault(name, List.of());
    }

    private boolean keep(Attribute attribute, Known known, boolean proven) {
        String name = attribute.name();
        String earlier = values.get(name);
        if (earlier != null) {
            repeated.add(name);
            if (provenRank > (known.rank() < 0 ? RANK_OF_RESOURCES : known.rank()) || settled.contains(name)) {
                return false;
            }
            List<String> rivals = replaced.computeIfAbsent(name, any -> new ArrayList<>());
            if (rivals.size() < MAX_REPEATS) {
                rivals.add(0, earlier);
            }
        } else if (values.size() >= Stanzas.MAX_ATTRIBUTES && known.rank() < 0) {
            return false;
        } else if (name.startsWith(RESOURCE)) {
            resources.add(name);
        }
        if (proven || known.inHead()) {
            settled.add(name);
        }
        String value = kept < MAX_KEPT ? attribute.value() : "";
        kept += value.length();
        values.put(name, kept < MAX_KEPT ? value : "");
        return true;
    }
}
