package io.corewarden.executor.pbs;

import io.corewarden.executor.scheduler.SchedulerException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells a whole listing from one that is cut short. PBS ends each stanza with an empty line, but editors and shells
 * drop the last. Without it, the last stanza must end the way that whole ones do.
 */
final class Ending {
    /** No release prints anything that matters after these. */
    private static final Set<String> LAST = Set.of("Submit_Host", "submit_host", "last_used_time");

    /** These are last in some releases, so they pass where no other stanza shows better. */
    private static final Set<String> LATE =
            Set.of("project", "run_version", "sharing", "license", "in_multivnode_host", "last_state_change_time");

    private static final int MAX_ENDINGS = 100;

    private final Map<String, Integer> lengthsOfEndings = new HashMap<>();
    private @Nullable Attribute last;
    private boolean closed = true;
    private boolean hasReported;

    void saw(Line line, @Nullable Attribute attribute) {
        closed = line.isEmpty();
        if (!closed) {
            last = attribute;
            hasReported |= attribute != null && attribute.name().equals("pcpus");
            return;
        }
        hasReported = false;
        if (last != null && lengthsOfEndings.size() < MAX_ENDINGS) {
            lengthsOfEndings.merge(last.name(), last.value().length(), Math::min);
        }
    }

    void check(Lines lines, String inside) throws SchedulerException {
        if (!closed && !(last != null && endsAStanza(last, lines.endsWithLineFeed()))) {
            throw new SchedulerException("it is cut short, in the middle of " + inside);
        }
    }

    private boolean endsAStanza(Attribute attribute, boolean wholeLine) {
        Integer length = lengthsOfEndings.get(attribute.name());
        if (length != null) {
            return wholeLine || attribute.value().length() >= length;
        }
        // A vnode whose MoM has never reported ends early.
        if (attribute.name().equals("sharing") && !hasReported) {
            return true;
        }
        return (LAST.contains(attribute.name()) || (lengthsOfEndings.isEmpty() && LATE.contains(attribute.name())))
                && (wholeLine || !attribute.value().isEmpty());
    }
}
