package io.corewarden.executor.scheduler;

import io.corewarden.bus.decision.Loan;
import java.util.List;

/**
 * The part of a loan that differs between schedulers. A plain suspension gives the freed CPUs to anybody, so
 * each scheduler needs a fence of its own kind. The executor journals each step, calls it, and reads the jobs'
 * states back:
 *
 * <pre>
 * fence, stop each victim, admit, (the borrower starts), shut, ... resume each victim, clear
 * </pre>
 *
 * To undo from any point it calls {@code shut}, {@code resume} and {@code clear}. So every method is safe to
 * repeat, works after a half-done earlier step and in a process that did not take the earlier steps, and
 * treats a job that has gone as done. All are called on one thread.
 *
 * <p>{@link Scheduler#findJob} must show a job that {@link #stop} suspended as {@link JobStatus.Restraint#OURS}, or
 * it is taken for an admin's and never resumed. {@link Scheduler#unfence} must leave a loan's fence alone.
 */
public interface Lender {

    /** A loan and the id of its borrower. */
    record Deal(Loan loan, String borrower) {}

    /** The runs that the journal shows we may have suspended, for a loan or for a time. */
    @FunctionalInterface
    interface Claims {
        boolean has(String job, String run);
    }

    /** Called once, first. For a scheduler whose marks an admin can overwrite in passing. */
    default void consult(Claims journal) {}

    /**
     * Checks that the borrower could start in the victims' place, keeps all other jobs out, and leaves marks
     * from which {@link #marked} can tell the deal. Suspends nothing.
     *
     * @return false while the fence is not yet certain, or another loan's is in the way; it is then asked again
     * @throws RefusedException if this loan cannot work, with the reason
     */
    boolean fence(Deal deal) throws SchedulerException;

    /** Suspends a victim or, in a recall, the borrower; also again, if its processes were woken behind our back. */
    void stop(Deal deal, String job) throws SchedulerException;

    /** Lets the borrower in, and has the scheduler look at it now. */
    void admit(Deal deal) throws SchedulerException;

    /** Ends the way in and restores what {@link #admit} changed. The victims' CPUs stay theirs. */
    void shut(Deal deal) throws SchedulerException;

    /** Whether a job that this loan stopped can run again now without overfilling its node. */
    boolean hasRoomFor(Deal deal, String job) throws SchedulerException;

    void resume(Deal deal, String job) throws SchedulerException;

    /** Whether {@link #resume} only asks, and the scheduler resumes the job in its own time. */
    default boolean resumesLater() {
        return false;
    }

    /** Called at each look while jobs wait for their CPUs, for a scheduler that does not keep them by itself. */
    default void tend(Deal deal) throws SchedulerException {}

    /** Called every minute or so while the loan is open, for a fence that would otherwise lapse. */
    default void renew(Deal deal) throws SchedulerException {}

    /** Removes the fence and all marks. The scheduler's configuration is then as it was. */
    void clear(Deal deal) throws SchedulerException;

    /** The deals that the scheduler's marks show, from which a lost journal is made good. */
    List<Deal> marked() throws SchedulerException;
}
