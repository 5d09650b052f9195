package io.corewarden.agent.attribution;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.corewarden.agent.proc.ProcFs;
import io.corewarden.bus.proto.Evidence;
import java.io.IOException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A variable that the scheduler sets. It is the weakest evidence, since the user can set it too. */
final class EnvironmentSource implements JobSource {

    private static final int MAX_ID_LENGTH = 64;
    private static final Pattern ID = Pattern.compile("[!-~]{1," + MAX_ID_LENGTH + "}");

    private final ProcFs proc;
    private final String variable;

    EnvironmentSource(ProcFs proc, String variable) {
        this.proc = proc;
        this.variable = variable;
    }

    @Override
    public Evidence evidence() {
        return Evidence.EVIDENCE_ENVIRONMENT;
    }

    @Override
    public @Nullable String jobOf(Subject process) throws IOException {
        byte[] value = proc.variable(process.pid(), variable, MAX_ID_LENGTH + 1);
        String id = value == null ? "" : new String(value, ISO_8859_1);
        return ID.matcher(id).matches() ? id : null;
    }
}
