package io.corewarden.agent.attribution;

import io.corewarden.bus.proto.Evidence;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The extra group that Grid Engine gives each job's processes. They cannot drop it, however they detach. */
final class GroupSource implements JobSource {

    private static final String GROUPS = "\nGroups:";
    private static final Pattern GROUP = Pattern.compile("\\d{1,10}");

    private final ExecdSpool spool;

    GroupSource(ExecdSpool spool) {
        this.spool = spool;
    }

    @Override
    public Evidence evidence() {
        return Evidence.EVIDENCE_GROUP;
    }

    @Override
    public void beginSweep() {
        spool.forget();
    }

    @Override
    public @Nullable String jobOf(Subject process) throws IOException {
        String status = process.status();
        int start = status.indexOf(GROUPS);
        int end = status.indexOf('\n', start + 1);
        if (start < 0 || end < 0) {
            return null;
        }
        Matcher groups = GROUP.matcher(status).region(start, end);
        while (groups.find()) {
            String job = spool.jobOfGroup(Long.parseLong(groups.group()), process.startTicks());
            if (job != null) {
                return job;
            }
        }
        return null;
    }
}
