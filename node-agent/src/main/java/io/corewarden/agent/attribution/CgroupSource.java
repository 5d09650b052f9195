package io.corewarden.agent.attribution;

import io.corewarden.agent.proc.ProcFs;
import io.corewarden.bus.proto.Evidence;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The cgroup that the scheduler made for the job. Users can make cgroups of any name below their own, so each layout
 * is matched from the root, through folders that only root can create.
 */
final class CgroupSource implements JobSource {

    private static final String SLURM_SCOPE = "(?:/[^/]+\\.slice){0,8}/(?:[^/]+_)?slurmstepd\\.scope";
    private static final String END = "(?:/|$)";

    private static final List<Pattern> LAYOUTS = List.of(
            Pattern.compile("/slurm(?:_[^/]+)?/uid_\\d+/job_(\\d{1,18})" + END),
            Pattern.compile(SLURM_SCOPE + "/job_(\\d{1,18})" + END),
            Pattern.compile("/pbs_jobs\\.service/jobid/(\\d{1,18}(?:\\[\\d{1,18}])?)(?:\\.[^/]*)?" + END));

    /** Newer Slurm names the folder by an id that users never see. */
    private static final Pattern SLUID = Pattern.compile(SLURM_SCOPE + "/s[0-9A-Z]{13}" + END);

    private final ProcFs proc;

    CgroupSource(ProcFs proc) {
        this.proc = proc;
    }

    @Override
    public Evidence evidence() {
        return Evidence.EVIDENCE_CGROUP;
    }

    @Override
    public @Nullable String jobOf(Subject process) throws IOException {
        String text;
        try {
            text = proc.text(proc.resolve(process.pid() + "/cgroup"));
        } catch (NoSuchFileException e) {
            return null; // A kernel without cgroups.
        }
        String answer = null;
        for (String line : text.split("\n", -1)) {
            String path = line.substring(line.indexOf(':', line.indexOf(':') + 1) + 1);
            if (path.length() <= 1) {
                continue;
            }
            for (Pattern layout : LAYOUTS) {
                Matcher match = layout.matcher(path);
                if (match.lookingAt()) {
                    return match.group(1);
                }
            }
            if (SLUID.matcher(path).lookingAt()) {
                answer = UNNAMED;
            }
        }
        return answer;
    }
}
