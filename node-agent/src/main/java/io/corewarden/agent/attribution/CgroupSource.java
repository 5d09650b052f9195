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

    /** The hook renames what an ended job left behind. */
    private static final String PBS_SERVER = "(?![^/]*\\.orphan" + END + ")(?:\\.[^/]*)?";

    private static final List<Pattern> LAYOUTS = List.of(
            Pattern.compile("/slurm(?:_[^/]+)?/uid_\\d+/job_(?<job>\\d{1,18})" + END),
            Pattern.compile(SLURM_SCOPE + "/job_(?<job>\\d{1,18})" + END),
            // PBS's cgroups hook, newest first. A site can choose the prefix.
            Pattern.compile("/[^/]+\\.service/jobid/(?<job>" + PbsJobId.NUMBER + ")" + PBS_SERVER + END),
            Pattern.compile("/([^/]+)\\.slice/\\1-(?<job>\\d{1,18}(?:\\\\x5b\\d{1,18}\\\\x5d)?)\\.[^/]+\\.slice" + END),
            Pattern.compile("/pbs[^/.]*/(?<job>" + PbsJobId.NUMBER + ")" + PBS_SERVER + END));

    /**
     * Folders named by an id that users never see: newer Slurm's SLUID, and PBS Professional's {@code 42.1} under
     * cgroup v2, which is not subjob 1.
     */
    private static final Pattern OPAQUE =
            Pattern.compile("(?:" + SLURM_SCOPE + "/s[0-9A-Z]{13}|/[^/]+\\.service/jobs/\\d[^/]*)" + END);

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
                    // A slice's name has its brackets escaped.
                    return match.group("job").replace("\\x5b", "[").replace("\\x5d", "]");
                }
            }
            if (OPAQUE.matcher(path).lookingAt()) {
                answer = UNNAMED;
            }
        }
        return answer;
    }
}
