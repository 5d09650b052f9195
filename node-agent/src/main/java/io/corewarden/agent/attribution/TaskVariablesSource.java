package io.corewarden.agent.attribution;

import io.corewarden.agent.proc.ProcFs;
import io.corewarden.bus.proto.Evidence;
import java.io.IOException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Grid Engine's JOB_ID and SGE_TASK_ID, which is {@code undefined} outside arrays. The user can set both. */
final class TaskVariablesSource implements JobSource {

    private static final Pattern NUMBER = Pattern.compile("[1-9]\\d{0,9}");

    private final EnvironmentSource job;
    private final EnvironmentSource task;

    TaskVariablesSource(ProcFs proc) {
        this.job = new EnvironmentSource(proc, "JOB_ID");
        this.task = new EnvironmentSource(proc, "SGE_TASK_ID");
    }

    @Override
    public Evidence evidence() {
        return Evidence.EVIDENCE_ENVIRONMENT;
    }

    @Override
    public @Nullable String jobOf(Subject process) throws IOException {
        String number = job.jobOf(process);
        if (number == null || !NUMBER.matcher(number).matches()) {
            return null;
        }
        String index = task.jobOf(process);
        return index != null && NUMBER.matcher(index).matches() ? number + "." + index : number;
    }
}
