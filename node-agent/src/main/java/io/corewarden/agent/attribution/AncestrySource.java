package io.corewarden.agent.attribution;

import io.corewarden.agent.proc.ProcFs;
import io.corewarden.bus.proto.Evidence;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Descent from the slurmstepd that started the job. A process that detaches keeps the job it was seen in. */
final class AncestrySource implements JobSource {

    private static final String STEP_DAEMON = "slurmstepd";
    private static final Pattern TITLE = Pattern.compile("slurmstepd: \\[(\\d{1,18})[.\\]]");

    private final ProcFs proc;

    AncestrySource(ProcFs proc) {
        this.proc = proc;
    }

    @Override
    public Evidence evidence() {
        return Evidence.EVIDENCE_ANCESTRY;
    }

    @Override
    public @Nullable String jobOf(Subject process) throws IOException {
        String own = titledJob(process);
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
        return verdict.evidence() == Evidence.EVIDENCE_ANCESTRY;
    }

    private @Nullable String titledJob(Subject process) throws IOException {
        if (process.uid() != 0 || !process.name().startsWith(STEP_DAEMON)) {
            return null;
        }
        // Anyone can copy the title, and a setuid program would carry it to uid 0.
        Path program =
                Files.readSymbolicLink(proc.resolve(process.pid() + "/exe")).getFileName();
        if (program == null || !program.toString().startsWith(STEP_DAEMON)) {
            return null;
        }
        Matcher title = TITLE.matcher(proc.text(proc.resolve(process.pid() + "/cmdline")));
        return title.lookingAt() ? title.group(1) : null;
    }
}
