package io.corewarden.agent.attribution;

import io.corewarden.bus.proto.Evidence;

/** Whose a process is, and how that is known. */
public record Verdict(Owner owner, Evidence evidence) {

    public static final Verdict UNKNOWN = new Verdict(Owner.UNKNOWN, Evidence.EVIDENCE_NONE);

    /** The stronger of two kinds of evidence. Wire numbers cannot tell, since new kinds come last there. */
    public static Evidence stronger(Evidence one, Evidence other) {
        return rank(one) >= rank(other) ? one : other;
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
