package io.corewarden.api;

import java.util.Collection;

/** Waiting jobs with the same owner, state, size and needs, so that a policy can judge thousands at once. */
public interface Backlog {

    /** The one that has waited longest. */
    WaitingJob first();

    /** All of them, longest wait first. Never empty. */
    Collection<WaitingJob> jobs();
}
