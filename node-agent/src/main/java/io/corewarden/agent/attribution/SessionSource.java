package io.corewarden.agent.attribution;

import io.corewarden.agent.proc.ProcFs;
import io.corewarden.agent.proc.Stat;
import io.corewarden.bus.proto.Evidence;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The session that PBS's MoM started for one of a job's tasks. A process can leave its session, but not join one. */
final class SessionSource implements JobSource {

    private static final String MOM = "pbs_mom";

    /** A host has one MoM, or a few. */
    private static final int MAX_MOMS = 16;

    private final ProcFs proc;
    private final Map<Path, MomTasks> moms = new HashMap<>();
    private final Stat parent = new Stat();

    SessionSource(ProcFs proc) {
        this.proc = proc;
    }

    @Override
    public Evidence evidence() {
        return Evidence.EVIDENCE_SESSION;
    }

    @Override
    public void beginSweep() {
        moms.values().forEach(MomTasks::forget);
    }

    @Override
    public @Nullable String jobOf(Subject process) throws IOException {
        if (process.isDaemon(MOM, proc) && !isForkOfMom(process)) {
            noteMomIn(Files.readSymbolicLink(proc.resolve(process.pid() + "/cwd")));
            return null;
        }
        for (MomTasks tasks : moms.values()) {
            String job = tasks.jobOfSession(process.session());
            if (job != null) {
                return job;
            }
        }
        return null;
    }

    /** MoM's children go into users' directories, where anything can be written. */
    private boolean isForkOfMom(Subject process) {
        return proc.readOnce(process.parentPid() + "/stat", parent)
                && parent.name().startsWith(MOM);
    }

    private void noteMomIn(Path directory) {
        if (directory.endsWith("mom_priv") && moms.size() < MAX_MOMS) {
            moms.computeIfAbsent(directory.resolve("jobs"), jobs -> new MomTasks(proc, jobs));
        }
    }
}
