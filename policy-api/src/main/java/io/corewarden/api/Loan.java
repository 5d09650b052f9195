package io.corewarden.api;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** CPUs on one node that suspended jobs, the victims, have given up to a borrower, or are about to. */
public interface Loan {

    /** How far a loan has come. */
    enum Phase {
        /** Decided, and the borrower has not started. A dry run stays here while its borrower waits. */
        OPENING,
        RUNNING,
        /** The borrower is suspended, and the victims go on. */
        RECALLED,
        /** It is over or has failed, and is being undone. */
        RETURNING
    }

    String id();

    /** The node's name. */
    String node();

    Phase phase();

    Instant opened();

    /** Empty once it has finished. */
    Optional<Job> borrower();

    /** Those that have not finished. Each one's state tells whether it is suspended now. */
    List<JobRun> victims();

    /** What the borrower was expected to use, as given to {@link Proposal#expectingMemory}; otherwise 0. */
    long expectedMemoryBytes();
}
