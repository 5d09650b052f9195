package io.corewarden.server.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.testing.Lab;
import io.corewarden.testing.NeedsPbs;
import io.corewarden.testing.PbsLab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The story on OpenPBS. */
@NeedsPbs
class ShrinkingNodeIT {

    private static final String NODE = "node01";
    private static final String HOOK = "hook pbs_cgroups application/x-config default";

    private static final String MAKE_UP_HARDWARE = """
            for cpu in 0 1; do
                printf 'processor : %s\\nvendor_id : GenuineIntel\\nphysical id : 0\\nsiblings : 2\\n' $cpu
                printf 'core id : 0\\ncpu cores : 1\\nflags : ht\\n\\n'
            done >/run/cpuinfo
            sed -e 's/^MemTotal:.*/MemTotal: 8144000 kB/' -e 's/^SwapTotal:.*/SwapTotal: 0 kB/' /proc/meminfo >/run/meminfo
            mount --bind /run/cpuinfo /proc/cpuinfo
            mount --bind /run/meminfo /proc/meminfo
            mount -t tmpfs tmpfs /sys/fs/cgroup
            mkdir /sys/fs/cgroup/cpuacct /sys/fs/cgroup/systemd
            """;

    private static final String RESTART_MOM = """
            pid=$(cat /var/spool/pbs/mom_priv/mom.lock); kill $pid; tail -s 0.1 --pid=$pid -f /dev/null; pbs_mom
            """;

    @TempDir
    Path directory;

    /**
     * The hardware is made up: inside the node's mount namespace /proc/cpuinfo shows one core of two threads,
     * /proc/meminfo a small machine, and the cgroups are plain directories.
     */
    @Test
    void theRealHookUndoesTheRepairAndTheAdviceMendsItForGood() throws Exception {
        try (PbsLab lab = up();
                DriftSite site = new DriftSite(directory, "pbs", lab)) {
            onNode(lab, MAKE_UP_HARDWARE);
            site.awaitPast(NODE, 2);
            editHook(lab, config -> {
                config.get("cgroup").forEach(controller -> ((ObjectNode) controller).put("enabled", false));
                config.withObject("/cgroup/cpuacct").put("enabled", true).put("mount_path", "/sys/fs/cgroup/cpuacct");
                config.put("discover_gpus", false);
            });
            lab.qmgr("set hook pbs_cgroups enabled = true");
            awaitHookFiles(lab, "grep -q mount_path pbs_cgroups.CF && ! grep -q enabled=false pbs_cgroups.HK");
            onNode(lab, RESTART_MOM);
            LocalSite.eventually().until(() -> listing(lab).matches("(?s).*(hpmem|hook error).*"));
            assumeFalse(
                    lab.run(NODE, "root", "grep", "-rq", "PY_SSIZE_T_CLEAN", "/var/spool/pbs/mom_logs")
                                    .exitCode()
                            == 0,
                    "this OpenPBS was built against a Python in which it cannot run the hook");

            expectRepair(lab, site);
            onNode(lab, RESTART_MOM);
            expectGivingUp(lab, site);
            editHook(lab, config -> config.put("use_hyperthreads", true));
            awaitHookFiles(lab, "grep -q 'use_hyperthreads.:true' pbs_cgroups.CF");
            onNode(lab, RESTART_MOM);
            site.next(Action.ALL_CLEAR, "drift-returned");
            assertThat(listing(lab)).contains("resources_available.ncpus = 2");
        }
    }

    private static PbsLab up() throws IOException {
        long threads = Files.readAllLines(Path.of("/proc/stat")).stream()
                .filter(line -> line.matches("cpu\\d+ .*"))
                .count();
        assumeTrue(threads == 2, "MoM counts pcpus itself, and must find 2");
        PbsLab lab = PbsLab.up(1, 2);
        lab.qmgr("set node " + NODE + " resources_available.mem = 8gb");
        return lab;
    }

    private static void expectRepair(PbsLab lab, DriftSite site) {
        Decision notice = site.next(Action.NOTIFY, "cores-counted");
        assertThat(notice.reason())
                .contains("cgroups hook", "costs the cluster 1 CPU", "use_hyperthreads", "qmgr alone will not last")
                .contains("It advertised 2 until", "from 8.0 GiB to 6.8 GiB");
        assertThat(notice.advice()).contains("export " + HOOK, "import " + HOOK);
        site.next(Action.SET_NODE_CPUS, "cores-counted");
        assertThat(listing(lab)).contains("resources_available.ncpus = 2", "hpmem = 0b", "vmem = 6928mb");
        site.next(Action.ALL_CLEAR, "cores-counted");
    }

    private static void expectGivingUp(PbsLab lab, DriftSite site) {
        site.next(Action.NOTIFY, "drift-returned");
        assertThat(listing(lab)).contains("resources_available.ncpus = 1");
    }

    /** With the commands that the notice advises. */
    private static void editHook(PbsLab lab, Consumer<ObjectNode> edit) throws IOException {
        ObjectNode config = (ObjectNode) new ObjectMapper().readTree(lab.qmgr("export " + HOOK));
        edit.accept(config);
        lab.qmgr(
                "import " + HOOK + " " + Files.writeString(lab.directory().resolve("cgroups.json"), config.toString()));
    }

    private static String listing(PbsLab lab) {
        return lab.admin("pbsnodes", "-av");
    }

    private static void onNode(PbsLab lab, String script) {
        Lab.Result result = lab.run(NODE, "root", "sh", "-ec", script);
        assertThat(result.exitCode()).as(result.output()).isZero();
    }

    private static void awaitHookFiles(PbsLab lab, String check) {
        String script = "cd /var/spool/pbs/mom_priv/hooks && " + check;
        LocalSite.eventually()
                .until(() -> lab.run(NODE, "root", "sh", "-c", script).exitCode() == 0);
    }
}
