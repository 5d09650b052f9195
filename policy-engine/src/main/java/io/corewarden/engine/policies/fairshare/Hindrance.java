package io.corewarden.engine.policies.fairshare;

import java.util.Locale;

/** Why a host cannot take a borrower. The later a constant, the nearer the host came, so the more it explains. */
enum Hindrance {
    NOBODY_OVER("on no node that suits it can enough be taken from owners who are over their guarantee"),
    VICTIMS_PROTECTED("the jobs that could make room are protected"),
    WOULD_IDLE("the jobs that could make room are so wide that too much of their node would idle; see max-idle"),
    SUSPENSION_FAILS("a suspended job still uses CPU on the node where it could run"),
    MEMORY_BOOKED("the scheduler has booked too much of the memory where it could run, and suspended jobs keep theirs"),
    MEMORY_UNKNOWN("free memory is not measured where it could run. Start the agent there, or set 'memory: ignore'"),
    MEMORY_SHORT("too little memory is free where it could run, and suspended jobs keep theirs"),
    HAS_ROOM("a node that suits it has room already, so the scheduler is about to start it or has a reason not to");

    final String explanation;
    final String code;

    Hindrance(String explanation) {
        this.explanation = explanation;
        this.code = name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    boolean isNearerThan(Hindrance other) {
        return compareTo(other) > 0;
    }
}
