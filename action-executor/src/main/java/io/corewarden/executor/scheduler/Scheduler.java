package io.corewarden.executor.scheduler;

import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.Node;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * One batch scheduler. An action only issues its commands: the executor checks the job before, passes in what it
 * has just found, and reads the state back afterwards, whether the action returned or threw.
 *
 * <p>{@link #poll} is called on one thread and everything else on another, perhaps at the same time. Every call
 * must end within a deadline.
 */
public interface Scheduler {

    /** All unfinished jobs and all nodes. A failed or partial listing is an exception, never a smaller cluster. */
    Listing poll() throws SchedulerException;

    /** Asks afresh. Empty only if the scheduler says that the job has finished or that it knows no such job. */
    Optional<JobStatus> findJob(String id) throws SchedulerException;

    /** Asks afresh. The name may differ from the scheduler's in case and domain. */
    Optional<Node> findNode(String name) throws SchedulerException;

    /** Puts one printable line in a running job's output. Returning means that the scheduler took it. */
    void tell(Job job, String text) throws SchedulerException;

    /** Suspends a job, marks the suspension as ours, and keeps other jobs off its CPUs for at least {@code length}. */
    void suspend(Job job, Duration length) throws SchedulerException;

    void resume(Job job) throws SchedulerException;

    /** Must leave alone a job that has finished since it was found. */
    void requeue(Job job) throws SchedulerException;

    void terminate(Job job) throws SchedulerException;

    /** Holds a job, and marks the hold as ours. */
    void hold(Job job) throws SchedulerException;

    void release(Job job) throws SchedulerException;

    /** Lets running jobs finish, and no new ones start. */
    void drain(Node node, String reason) throws SchedulerException;

    /** Makes a node advertise this many CPUs. */
    default void setCpus(Node node, int cpus) throws SchedulerException {
        throw new RefusedException("This scheduler cannot change a node's CPUs while it runs.");
    }

    /** How this scheduler lends CPUs; empty if it cannot. */
    default Optional<Lender> lender() {
        return Optional.empty();
    }

    /** The ids of the jobs that carry a mark of ours, from which a lost journal is made good. */
    default List<String> marked() throws SchedulerException {
        return List.of();
    }

    /** Removes from a job, which may be gone, the marks of any suspension or hold of ours that is over. */
    default void unmark(String job) throws SchedulerException {}

    /** Removes every fence of ours that no marked job needs. */
    default void unfence() throws SchedulerException {}
}
