package io.corewarden.agent.attribution;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** PBS calls a job {@code 42.server}, and spells the server in several ways. So the name here is what precedes it. */
final class PbsJobId {

    /** {@code 42}, or {@code 42[7]} for a subjob. */
    static final String NUMBER = "\\d{1,18}(?:\\[\\d{1,18}])?";

    /** Enough of an id to hold its number and the dot. */
    static final int PREFIX_BYTES = 40;

    private static final Pattern ID = Pattern.compile("(" + NUMBER + ")(?:\\.|\\z)");

    private PbsJobId() {}

    /** Null if it is not the id of one job. */
    static @Nullable String withoutServer(String id) {
        Matcher match = ID.matcher(id);
        return match.lookingAt() ? match.group(1) : null;
    }
}
