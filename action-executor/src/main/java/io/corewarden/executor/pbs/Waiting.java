package io.corewarden.executor.pbs;

import io.corewarden.bus.text.Text;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Why a queued job waits, as far as its own attributes tell. */
final class Waiting {
    private static final Pattern VERDICT = Pattern.compile("(Not Running|Can Never Run): ?(.*)", Pattern.DOTALL);

    /** The scheduler's words for a full cluster. A node that a loan has fenced makes it speak of the node's state. */
    private static final Pattern LACKS_ROOM = Pattern.compile("Not enough free nodes available"
            + "|Insufficient amount of resource:? \\(?(ncpus|mem|host|vnode)\\b"
            + "|No available resources on nodes"
            + "|Node is in an ineligible state|Node has reached job run limit|Nodes not available"
            + "|Node ineligible because job requested pack placement"
            + "|Job would conflict with (starving job|reservation or top job)|Job would interfere with a top job"
            + "|Job would break strict (sorted|fifo) order"
            + "|Draining system to allow"
            + "|Insufficient amount of resource: \\S+ \\(.* != ");

    private Waiting() {}

    /** Null if it may lack only room. */
    static @Nullable String reason(Stanza job) {
        if (job.get("job_state").equals("W")) {
            return "it waits for its start time";
        }
        if (job.has("stagein")) {
            return "it has files to stage in first";
        }
        if (job.has("User_List")) {
            return "it may run as another user, whose limits then apply";
        }
        if (job.has("max_run_subjobs")) {
            return "its array limits how many subjobs run at once";
        }
        Matcher comment = VERDICT.matcher(job.get("comment"));
        if (!comment.matches()
                || (comment.group(1).equals("Not Running")
                        && LACKS_ROOM.matcher(comment.group(2)).lookingAt())) {
            return null;
        }
        return ("PBS says '" + Text.printable(job.get("comment"), 200) + "'").intern();
    }
}
