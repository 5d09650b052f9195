package io.corewarden.agent.measure;

import io.corewarden.agent.attribution.Attribution;
import io.corewarden.agent.attribution.Owner;
import io.corewarden.agent.attribution.Verdict;
import io.corewarden.agent.proc.ProcFile;
import io.corewarden.agent.proc.ProcFs;
import io.corewarden.agent.proc.Stat;
import io.corewarden.bus.proto.Evidence;
import org.jspecify.annotations.Nullable;

/** One process, from the sweep that first sees it to the one that finds it gone. */
final class Tracked {

    /** A scheduler changes a process's uid and cgroup just after starting it, so a young one is examined often. */
    private static final int YOUNG_SWEEPS = 3;

    private static final int RECHECK_ACTIVE_SWEEPS = 6;

    /** A prime, so that the pids of a job, which are often evenly spaced, fall due in different sweeps. */
    private static final int RECHECK_SETTLED_SWEEPS = 73;

    /** A job often works in bursts. If its threads were forgotten at each pause, much of its waiting would be lost. */
    private static final int WATCH_RESTING_SWEEPS = 12;

    final int pid;
    final Stat stat = new Stat();

    @Nullable
    Tracked parent;

    boolean gone;

    /** Whether it started within the latest interval, so that all its counters belong to that interval. */
    boolean newborn;

    /** What its own threads used in the latest interval. */
    long ownMicros;

    /** What children that it reaped in the latest interval used, less what they were already charged. */
    long reapedMicros;

    long waitMicros;

    /** Whether the kernel gave no scheduling figures for its threads. */
    boolean waitUnknown;

    private final ProcFile statFile;
    private @Nullable ThreadWaits threads;
    private int watchSweepsLeft;
    private long startTicks;
    private long countedOwnTicks;
    private long countedReapedTicks;

    private Verdict verdict = Verdict.UNKNOWN;
    private boolean verdictChanged;
    private long examinedProgram;
    private int age;
    private int sweepsSinceExamined;
    private int turn;

    Tracked(ProcFs proc, int pid) {
        this.pid = pid;
        this.statFile = new ProcFile(proc, pid + "/stat");
        this.turn = pid % RECHECK_SETTLED_SWEEPS;
    }

    /** The first reading. What a process used before {@code sinceTicks} is a baseline, and is charged to no one. */
    boolean readFirst(long sinceTicks) {
        if (!stat.parse(statFile.read())) {
            return false;
        }
        startTicks = stat.startTicks();
        newborn = startTicks >= sinceTicks;
        countedOwnTicks = newborn ? 0 : stat.ownTicks();
        countedReapedTicks = newborn ? 0 : stat.reapedTicks();
        count();
        return true;
    }

    /** False if the process is gone, even if another now has its pid. */
    boolean readAgain() {
        newborn = false;
        if (!stat.parse(statFile.read()) || stat.startTicks() != startTicks) {
            return false;
        }
        count();
        return true;
    }

    private void count() {
        ownMicros = Math.max(0, stat.ownTicks() - countedOwnTicks) * ProcFs.TICK_MICROS;
        reapedMicros = Math.max(0, stat.reapedTicks() - countedReapedTicks) * ProcFs.TICK_MICROS;
        countedOwnTicks = Math.max(countedOwnTicks, stat.ownTicks());
        countedReapedTicks = Math.max(countedReapedTicks, stat.reapedTicks());
    }

    /** All the CPU time accounted for so far, which the kernel will add to whoever reaps this process. */
    long countedMicros() {
        return (countedOwnTicks + countedReapedTicks) * ProcFs.TICK_MICROS;
    }

    long usedMicros() {
        return ownMicros + reapedMicros;
    }

    /** The part of {@link #usedMicros} for which nobody knows how long it had to wait. */
    long unsampledMicros() {
        return waitUnknown ? usedMicros() : reapedMicros;
    }

    /** Whether its own threads ran, or are trying to. */
    boolean isBusy() {
        return ownMicros > 0 || stat.isRunnable();
    }

    boolean isActive() {
        return isBusy() || reapedMicros > 0;
    }

    /** Whether its threads are worth a read each. Ask once a sweep. */
    boolean watchThreads() {
        if (isBusy()) {
            watchSweepsLeft = WATCH_RESTING_SWEEPS;
            return true;
        }
        if (watchSweepsLeft == 0) {
            return false;
        }
        watchSweepsLeft--;
        return owner().hasJob();
    }

    void readThreads(ProcFs proc, long elapsedMicros) {
        if (threads == null) {
            threads = new ThreadWaits(proc, pid, newborn);
        }
        long waited = threads.waitedMicros(stat, elapsedMicros);
        waitUnknown = waited == ThreadWaits.UNKNOWN;
        waitMicros = Math.max(0, waited);
    }

    /** Forgets the threads, so that what they wait while unwatched is never charged to a later interval. */
    void skipThreads() {
        waitMicros = 0;
        waitUnknown = false;
        if (threads != null) {
            threads.close();
            threads = null;
        }
    }

    /** Examines the process again if its verdict may be out of date. Call it on parents first. */
    void attribute(Attribution attribution) {
        verdictChanged = false;
        sweepsSinceExamined++;
        turn = (turn + 1) % RECHECK_SETTLED_SWEEPS;
        if (!needsExamining()) {
            return;
        }
        Verdict ofParent = parent == null ? Verdict.UNKNOWN : parent.verdict;
        Verdict found = attribution.examine(pid, stat, ofParent, verdict);
        verdictChanged = !found.equals(verdict);
        if (verdictChanged) {
            // One copy serves a whole job.
            verdict = found.equals(ofParent) ? ofParent : found;
        }
        examinedProgram = stat.program();
        // Processes that start together must not all fall due in one sweep.
        sweepsSinceExamined = age == YOUNG_SWEEPS - 1 ? pid % RECHECK_ACTIVE_SWEEPS : 0;
        age = Math.min(age + 1, YOUNG_SWEEPS);
    }

    private boolean needsExamining() {
        boolean settled = !isActive() || verdict.evidence() == Evidence.EVIDENCE_CGROUP;
        return age < YOUNG_SWEEPS
                || stat.program() != examinedProgram
                || (parent != null && parent.verdictChanged)
                || (settled ? turn == 0 : sweepsSinceExamined >= RECHECK_ACTIVE_SWEEPS);
    }

    Verdict verdict() {
        return verdict;
    }

    Owner owner() {
        return verdict.owner();
    }

    void close() {
        gone = true;
        statFile.close();
        skipThreads();
    }
}
