package io.corewarden.agent.attribution;

import io.corewarden.bus.proto.Evidence;
import org.jspecify.annotations.Nullable;

/** Whose a process is, and how that is known. */
public record Verdict(Owner owner, Evidence evidence) {

    public static final Verdict UNKNOWN = new Verdict(Owner.UNKNOWN, Evidence.EVIDENCE_NONE);

    /** The stronger of two kinds of evidence. Wire numbers cannot tell, since new kinds come last there. */
    public static Evidence stronger(Evidence one, Evidence other) {
        return one == other || rank(one) >= rank(other) ? one : other;
    }

    // Written out for the same reason as Owner's.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Verdict that && evidence == that.evidence && owner.equals(that.owner);
    }

    @Override
    public int hashCode() {
        return owner.hashCode();
    }

    private static int rank(Evidence evidence) {
        return switch (evidence) {
            case EVIDENCE_CGROUP -> 4;
            case EVIDENCE_GROUP, EVIDENCE_SESSION -> 3;
            case EVIDENCE_ANCESTRY -> 2;
            case EVIDENCE_ENVIRONMENT -> 1;
            case EVIDENCE_NONE, UNRECOGNIZED -> 0;
        };
    }
}
