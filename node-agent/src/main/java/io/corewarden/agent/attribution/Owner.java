package io.corewarden.agent.attribution;

import org.jspecify.annotations.Nullable;

/**
 * What the processes of one claim have in common.
 *
 * @param job empty for none
 * @param uid the real uid, unsigned
 * @param obscure there may be a job, but it could not be named
 */
public record Owner(String job, int uid, boolean obscure) {

    /** The uid that Linux gives to no account. */
    public static final int NO_UID = -1;

    /** Holds what can be charged to no one. */
    public static final Owner UNKNOWN = new Owner("", NO_UID, true);

    public boolean hasJob() {
        return !job.isEmpty();
    }

    // A record's own pair goes through method handles, which are slow under the quick compiler.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Owner that && uid == that.uid && obscure == that.obscure && job.equals(that.job);
    }

    @Override
    public int hashCode() {
        return 31 * job.hashCode() + uid;
    }
}
