package io.corewarden.agent.attribution;

import io.corewarden.agent.proc.ProcFs;
import io.corewarden.bus.proto.Evidence;
import java.io.IOException;
import java.nio.file.Files;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Descent from the slurmstepd or sge_shepherd that started the job, or from a process in a PBS task's session. A process
 * that detaches keeps its job.
 */
final class AncestrySource implements JobSource {

    private static final String STEP_DAEMON = "slurmstepd";
    private static final String SHEPHERD = "sge_shepherd";
    private static final Pattern TITLE = Pattern.compile("slurmstepd: \\[(\\d{1,18})[.\\]]");

    private final ProcFs proc;
    private final ExecdSpool spool;

    AncestrySource(ProcFs proc, ExecdSpool spool) {
        this.proc = proc;
        this.spool = spool;
    }

    @Override
    public Evidence evidence() {
        return Evidence.EVIDENCE_ANCESTRY;
    }

    @Override
    public @Nullable String jobOf(Subject process) throws IOException {
        String own = daemonsJob(process);
        if (own != null) {
            return own;
        }
        if (passesDown(process.parent())) {
            return process.parent().owner().job();
        }
        return passesDown(process.earlier()) ? process.earlier().owner().job() : null;
    }

    /** A job known only from the environment is its owner's word, and ancestry must not dress it up as more. */
    private static boolean passesDown(Verdict verdict) {
        return verdict.evidence() == Evidence.EVIDENCE_ANCESTRY || verdict.evidence() == Evidence.EVIDENCE_SESSION;
    }

    private @Nullable String daemonsJob(Subject process) throws IOException {
        if (process.isDaemon(SHEPHERD, proc)) {
            return spool.jobOfShepherdIn(Files.readSymbolicLink(proc.resolve(process.pid() + "/cwd")));
        }
        if (process.isDaemon(STEP_DAEMON, proc)) {
            Matcher title = TITLE.matcher(proc.text(proc.resolve(process.pid() + "/cmdline")));
            return title.lookingAt() ? title.group(1) : null;
        }
        return null;
    }
}
