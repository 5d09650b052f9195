package io.corewarden.deploy.pack;

import static io.corewarden.deploy.pack.Built.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.testing.GridEngineLab;
import io.corewarden.testing.Lab;
import io.corewarden.testing.NeedsGridEngine;
import io.corewarden.testing.NeedsPbs;
import io.corewarden.testing.NeedsPrograms;
import io.corewarden.testing.NeedsSlurm;
import io.corewarden.testing.PbsLab;
import io.corewarden.testing.SlurmLab;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Types each scheduler's getting-started page as it is written, on a real cluster whose head and node are clean Debian
 * machines with systemd and sshd.
 */
@Tag("slow")
@Tag("alone")
@NeedsPrograms("/usr/sbin/debootstrap")
class GettingStartedIT {

    private static final Pattern BLOCK = Pattern.compile("(?s)```sh\n# On (\\w+), as (\\w+)\n(.*?)```");
    private static final String NODE = "node01";
    private static final String NOT_SLURM = "rm -f /usr/bin/squeue\n";

    @Test
    @NeedsSlurm
    void onSlurm() throws IOException {
        try (Lab lab = SlurmLab.builder().hosts(1).up()) {
            follow("start-slurm.md", lab, "", List.of("/etc/slurm:/etc/slurm", "/run/munge:/run/munge"), List.of());
        }
    }

    @Test
    @NeedsGridEngine
    void onGridEngine() throws IOException {
        try (Lab lab = GridEngineLab.up(1, 2)) {
            follow(
                    "start-gridengine.md",
                    lab,
                    NOT_SLURM + RemovalIT.SETTINGS,
                    RemovalIT.GRID_ENGINE,
                    List.of("/var/spool/gridengine:/var/spool/gridengine"));
        }
    }

    @Test
    @NeedsPbs
    void onPbs() throws IOException {
        String pbs = System.getenv("PBS_EXEC");
        try (Lab lab = PbsLab.up(1, 2)) {
            follow(
                    "start-pbs.md",
                    lab,
                    NOT_SLURM + "export PATH=" + pbs + "/bin:$PATH\n",
                    List.of(pbs + ":" + pbs, "/etc/pbs.conf:/etc/pbs.conf"),
                    List.of("/var/spool/pbs:/var/spool/pbs"));
        }
    }

    /** {@code profile} is what root's shell on the head has read. */
    private static void follow(String page, Lab lab, String profile, List<String> onHead, List<String> onNode)
            throws IOException {
        String text = Files.readString(Built.CHECKOUT.resolve("docs").resolve(page));
        List<MatchResult> blocks = BLOCK.matcher(text).results().toList();
        assertThat(blocks).as("blocks that say where they are typed").hasSize(text.split("```sh", -1).length - 1);
        try (CleanRoot head = CleanRoot.as(lab, Lab.HEAD, onHead);
                CleanRoot node = CleanRoot.as(lab, NODE, onNode)) {
            prepare(head, node);
            long began = System.nanoTime();
            for (MatchResult block : blocks.subList(0, blocks.size() - 1)) {
                if (block.group(2).equals("root")) {
                    Machine machine = block.group(1).equals(NODE) ? node : head;
                    System.out.println(machine.ok("cd\n" + (machine == head ? profile : "") + block.group(3)));
                } else {
                    node.awaitAgent();
                    System.out.printf("MEASURED %s: observing after %.0f s%n", page, (System.nanoTime() - began) / 1e9);
                    Lab.Result result = lab.run(block.group(1), block.group(2), "sh", "-ec", block.group(3));
                    assertThat(result.exitCode()).as(result.output()).isZero();
                    Machine.of(lab, NODE).setCpuAsideForJob(8);
                }
            }

            // The last block only looks. The page has its reader wait, and doctor may find something.
            String look = profile + blocks.get(blocks.size() - 1).group(3);
            eventually()
                    .pollDelay(Duration.ofSeconds(90))
                    .pollInterval(Duration.ofSeconds(15))
                    .untilAsserted(() -> {
                        String seen = head.run(look).output();
                        System.out.println(seen);
                        assertThat(seen)
                                .as(() -> head.logOf("corewarden-server") + node.logOf("corewarden-agent"))
                                .containsPattern("alice +running .* [12]\\.0 +\\S+ +[78]\\.\\d")
                                .containsPattern("notify.*observed")
                                .containsPattern("(ok|note) +scheduler-rights")
                                .containsPattern("ok +agents");
                    });
            System.out.println(head.logOf("corewarden-server") + "\n" + node.logOf("corewarden-agent"));
            head.ok("test -s /var/lib/corewarden/console/first-token");
            assertThat(text).contains("/var/lib/corewarden/console/first-token");
            assertThat(head.ok("apt purge -y corewarden-server")).contains("Nothing is suspended, held or lent");
        }
    }

    /** What the pages take for granted: the packages at hand, and root's ssh from the head to the node. */
    private static void prepare(CleanRoot head, CleanRoot node) {
        String key = head.ok("""
                cd; cp /packages/*.deb .; mkdir -p .ssh
                ssh-keygen -q -t ed25519 -N '' -f .ssh/id_ed25519
                echo "node01 $(cat /etc/ssh/ssh_host_ed25519_key.pub)" >.ssh/known_hosts
                cat .ssh/id_ed25519.pub
                """);
        node.ok("mkdir -p /root/.ssh; echo \"$1\" >/root/.ssh/authorized_keys; systemctl start ssh", key);
        // The lab's jobs run just outside the clean root's process table, so the agent is shown the node's own.
        node.ok("""
                mkdir /etc/systemd/system/corewarden-agent.service.d
                printf '[Service]\\nBindPaths=/run/outer-proc:/proc\\n' >/etc/systemd/system/corewarden-agent.service.d/lab.conf
                """);
    }
}
