package io.corewarden.api;

import java.util.List;

/**
 * Where a policy reports. A {@code code} names the kind of finding for programs, so keep it stable. One
 * subject has one ladder for each policy: of several findings about it in one tick, the first that harms
 * others counts, or else the first. A code is up to 64 lower-case letters, digits and hyphens.
 *
 * <p>It is valid during one call of {@link Policy#evaluate}, on that call's thread. Only the engine implements it. Misuse
 * is answered at once with an unchecked exception that says what is wrong.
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

    /** About a node, for what was measured there. Time in breach is counted in its windows. */
    Finding about(Node node, NodeLoad load, String code);

    /**
     * About like nodes, as one subject that lasts while its members come and go. Only notices apply. It is cleared once
     * its last members have been listed without a finding; call {@link Finding#unknown()} about a node that cannot be
     * judged. A node is a member of the first group that names it.
     *
     * @param group names what the nodes have in common, in up to 100 lower-case letters, digits, hyphens and slashes
     * @param nodes at least one
     */
    Finding about(String group, List<Node> nodes, String code);

    /** About a user, across the cluster. Time in breach is counted by the clock. Only notices apply. */
    Finding aboutUser(String user, String code);

    /**
     * Asks that the node advertise another count of CPUs. Ask on every tick: the engine waits until this policy's notice
     * about the node or its group was delivered, and then decides once. If the count is changed again afterwards, it
     * leaves the node alone for as long as {@link NodePast#repair()} shows.
     */
    Finding setCpus(Node node, int cpus, String code);

    /**
     * Proposes to suspend the victims and start the borrower in their place. Like all findings about loans it climbs
     * no ladder. The victims must run on the node, and no job may be in two loans. The engine tells their owners.
     */
    Proposal lend(WaitingJob borrower, Node node, List<JobRun> victims, String code);

    /**
     * False if a pause, a spent budget or a back-off would stop any loan to this job now. That is then on record, and
     * the policy can spare itself the search for one. True promises nothing.
     */
    boolean mayLendTo(WaitingJob borrower);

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

    /** Whether {@link #standings} would be published in this tick. Most ticks can spare the work. */
    boolean wantsStandings();

    /** Says who holds how much of a pool of {@code cpus}, for the console and for reports. It decides nothing. */
    Standings standings(String pool, long cpus);
}
