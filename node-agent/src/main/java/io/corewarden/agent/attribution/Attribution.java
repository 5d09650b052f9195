package io.corewarden.agent.attribution;

import io.corewarden.agent.proc.Fields;
import io.corewarden.agent.proc.ProcFs;
import io.corewarden.agent.proc.Stat;
import io.corewarden.bus.proto.Evidence;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks each source in turn, strongest first. Whether the scheduler agrees is for the aggregator to check. */
public final class Attribution {

    private static final Logger LOG = LoggerFactory.getLogger(Attribution.class);

    private final ProcFs proc;
    private final List<JobSource> sources;
    private final Stat afterwards = new Stat();
    private boolean toldOfDenial;

    private Attribution(ProcFs proc, List<JobSource> sources) {
        this.proc = proc;
        this.sources = sources;
    }

    /** By whatever marks a scheduler leaves. Grid Engine's spool for this host is found if it is not given. */
    public static Attribution bySchedulers(ProcFs proc, @Nullable Path gridEngineSpool) {
        ExecdSpool spool = new ExecdSpool(proc, gridEngineSpool);
        return new Attribution(
                proc,
                List.of(
                        new CgroupSource(proc),
                        new GroupSource(spool),
                        new SessionSource(proc),
                        new AncestrySource(proc, spool),
                        new EnvironmentSource(proc, "SLURM_JOB_ID"),
                        new PbsVariableSource(proc),
                        new TaskVariablesSource(proc)));
    }

    /** By one environment variable alone. */
    public static Attribution byVariable(ProcFs proc, String name) {
        return new Attribution(proc, List.of(new EnvironmentSource(proc, name)));
    }

    public void beginSweep() {
        sources.forEach(JobSource::beginSweep);
    }

    /** Pass {@link Verdict#UNKNOWN} for a parent or an earlier verdict that there is none of. */
    public Verdict examine(int pid, Stat stat, Verdict parent, Verdict earlier) {
        // A dying process has lost its marks. One never examined was most likely what its parent is.
        Verdict ifDying = earlier.equals(Verdict.UNKNOWN) ? parent : earlier;
        if (stat.isExiting()) {
            return ifDying;
        }
        String status = proc.textOrEmpty(proc.resolve(pid + "/status"));
        // The first of the four uids is the real one, which a setuid program does not change.
        int uid = (int) Fields.numberAfter(status, "\nUid:", Owner.NO_UID);
        if (uid == Owner.NO_UID) {
            return ifDying;
        }
        Subject subject = new Subject(
                pid, stat.parentPid(), stat.session(), stat.name(), uid, stat.startTicks(), status, parent, earlier);
        boolean obscure = false;
        boolean denied = false;
        for (JobSource source : sources) {
            try {
                String job = source.jobOf(subject);
                if (JobSource.UNNAMED.equals(job)) {
                    obscure = true;
                } else if (job != null) {
                    return new Verdict(new Owner(job, uid, false), source.evidence());
                }
            } catch (IOException e) {
                obscure = true;
                denied |= e instanceof AccessDeniedException;
            }
        }
        if ((obscure || ifDying.owner().hasJob()) && diedMeanwhile(pid)) {
            return ifDying;
        }
        if (denied) {
            noteDenial();
        }
        return new Verdict(new Owner("", uid, obscure), Evidence.EVIDENCE_NONE);
    }

    /** Says, once, that the agent lacks the rights to read some process. */
    public void noteDenial() {
        if (!toldOfDenial) {
            toldOfDenial = true;
            LOG.warn("Some processes may not be read, so they are reported as obscure: in no job, and never as strays."
                    + " Naming their jobs takes root, or CAP_SYS_PTRACE and CAP_DAC_READ_SEARCH.");
        }
    }

    private boolean diedMeanwhile(int pid) {
        return !proc.readOnce(pid + "/stat", afterwards) || afterwards.isExiting();
    }
}
