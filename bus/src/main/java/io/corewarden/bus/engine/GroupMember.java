package io.corewarden.bus.engine;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A node that a policy's open finding about a group of like nodes covers.
 *
 * @param node as the scheduler spells it
 * @param group the {@code nodeGroup} of the finding's subject
 * @param unseenSince since when the node has been gone or could not be judged; null while it is found in breach
 */
public record GroupMember(
        String policy, String node, String group, @Nullable Instant unseenSince) {

    /** What its keys on engine-state begin with, before a slash. */
    public static final String TABLE = "member";
}
