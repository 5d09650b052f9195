package io.corewarden.api;

import java.util.List;

/**
 * Where a policy reports. A {@code code} names the kind of finding for programs, so keep it stable. One
 * subject has one ladder for each policy: of several findings about it in one tick, the first that harms
 * others counts, or else the first.
 */
public interface Findings {

    /** About a run, for what was measured on one node. Time in breach is counted in that node's windows. */
    Finding about(RunLoad load, String code);

    /** About a run, for what the scheduler says of it. Time in breach is counted by the clock. */
    Finding about(JobRun run, String code);

    /** About what a user runs on a node outside every job. */
    Finding about(StrayLoad stray, String code);

    /** About a node, for what the scheduler says of it. */
    Finding about(Node node, String code);

    /**
     * Proposes to suspend the victims and start the borrower in their place. Like all findings about loans it climbs
     * no ladder. The victims must run on the node, and no job may be in two loans. The engine tells their owners.
     */
    Proposal lend(WaitingJob borrower, Node node, List<JobRun> victims, String code);

    /**
     * Records why a job gets no loan. The reason is a clause, formatted as by {@link Finding#because}, but only when
     * it is due to be written, so this is cheap to call on every tick.
     */
    void noLoan(WaitingJob job, String code, String format, Object... arguments);

    /** Has the admin and the owners of a loan's suspended victims told, once for each code. */
    Finding remind(Loan loan, String code);

    /** Has the borrower suspended and the victims resumed, and all of them and the admin told. */
    Finding recall(Loan loan, String code);

    /** Has a victim that is still using CPU stopped again, and the admin told. */
    Finding stopAgain(Loan loan, RunLoad victim, String code);
}
