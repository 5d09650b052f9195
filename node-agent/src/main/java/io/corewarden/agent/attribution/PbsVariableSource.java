package io.corewarden.agent.attribution;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.corewarden.agent.proc.ProcFs;
import io.corewarden.bus.proto.Evidence;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** PBS_JOBID, which the user can set too. */
final class PbsVariableSource implements JobSource {

    private final ProcFs proc;

    PbsVariableSource(ProcFs proc) {
        this.proc = proc;
    }

    @Override
    public Evidence evidence() {
        return Evidence.EVIDENCE_ENVIRONMENT;
    }

    @Override
    public @Nullable String jobOf(Subject process) throws IOException {
        byte[] value = proc.variable(process.pid(), "PBS_JOBID", PbsJobId.PREFIX_BYTES);
        return value == null ? null : PbsJobId.withoutServer(new String(value, ISO_8859_1));
    }
}
