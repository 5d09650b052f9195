package io.corewarden.api;

import java.time.Duration;

/** A loan being proposed. It counts once {@link #propose()} is called. */
public interface Proposal {

    /** The reason, as for {@link Finding#because}. Required. */
    Proposal because(String format, Object... arguments);

    /** A figure or limit behind it, as for {@link Finding#evidence}. */
    Proposal evidence(String name, Object value);

    /** The loan is undone unless the borrower starts within this time; 90 seconds if not given. */
    Proposal startingWithin(Duration timeout);

    /** What the borrower may come to use, so that later ticks can keep that much free for it. */
    Proposal expectingMemory(long bytes);

    /**
     * Puts it to the rails at once. A loan that passes shows in {@link ClusterView#loans()} from the next tick;
     * until then the policy must count it itself. A plugin's proposals go to the rails only after
     * {@link Policy#evaluate} has returned, so for a plugin this gives true.
     *
     * @return false if a rail refused it, and has recorded why
     */
    boolean propose();
}
