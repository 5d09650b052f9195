package io.corewarden.server.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.testing.NeedsSlurm;
import io.corewarden.testing.SlurmLab;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Slurm cannot be repaired while it runs, so these follow the advice instead. */
@NeedsSlurm
@Tag("slow")
class SlurmDriftIT {

    private static final int TOO_MANY = 999;

    @TempDir
    Path directory;

    @Test
    void theAgentFindsWhatConfigOverridesHides() throws Exception {
        try (SlurmLab lab = SlurmLab.builder().hosts(1).cpusPerHost(TOO_MANY).up();
                DriftSite site = new DriftSite(directory, "slurm", lab)) {
            site.startAgent("node01");

            Decision notice = site.next(Action.NOTIFY, "too-many-cpus");
            assertThat(notice.evidence()).containsEntry("threads", threads(lab));
            assertThat(notice.advice()).contains("slurmd -C", "cannot repair this");

            restartWith(lab, threads(lab));
            site.next(Action.ALL_CLEAR, "too-many-cpus");
        }
    }

    @Test
    void withNoAgentSlurmsComplaintAndTheNodesPastAreEnough() throws Exception {
        try (SlurmLab lab = SlurmLab.builder()
                        .hosts(1)
                        .cpusPerHost(2)
                        .conf("SlurmdParameters=shutdown_on_reboot")
                        .up();
                DriftSite site = new DriftSite(directory, "slurm", lab)) {
            site.awaitPast("node01", 2);

            restartWith(lab, 1);
            assertThat(site.next(Action.NOTIFY, "cpus-fell").reason())
                    .startsWith("node01 advertises 1 CPU where it had 2");

            restartWith(lab, TOO_MANY);
            assertThat(site.next(Action.NOTIFY, "too-many-cpus").reason()).contains("the scheduler has found fewer");

            restartWith(lab, 2);
            site.next(Action.ALL_CLEAR, "too-many-cpus");
        }
    }

    private static int threads(SlurmLab lab) {
        return Integer.parseInt(lab.admin("getconf", "_NPROCESSORS_ONLN"));
    }

    private static void restartWith(SlurmLab lab, int cpus) {
        lab.stopController();
        lab.admin(
                "sed",
                "-i",
                "s/CoresPerSocket=[0-9]*/CoresPerSocket=" + cpus + "/; s/RealMemory=[0-9]*/RealMemory=1000/",
                "/etc/slurm/slurm.conf");
        lab.startController();
        String restart = "pid=$(cat /run/slurmd-node01.pid); kill $pid; tail -s 0.1 --pid=$pid -f /dev/null; slurmd";
        assertThat(lab.run("node01", "root", "sh", "-c", restart).exitCode()).isZero();
    }
}
