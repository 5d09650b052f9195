package io.corewarden.deploy.pack;

import static io.corewarden.deploy.pack.Built.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.testing.GridEngineLab;
import io.corewarden.testing.Lab.Result;
import io.corewarden.testing.NeedsGridEngine;
import io.corewarden.testing.NeedsPrograms;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The server's .deb and its hardened units, on the clean head node of a real Grid Engine cell. */
@Tag("slow")
@NeedsPrograms("/usr/sbin/debootstrap")
class RemovalIT {

    /** Grid Engine as its own installer leaves it: known only to a shell that has read its settings. */
    static final List<String> GRID_ENGINE =
            List.of("/usr/lib/gridengine:/opt/sge/bin", "/var/lib/gridengine/default:/opt/sge/default");

    static final String SETTINGS = """
            export PATH=/opt/sge/bin:$PATH SGE_ROOT=/opt/sge SGE_CELL=default
            export SGE_QMASTER_PORT=6444 SGE_EXECD_PORT=6445
            """;

    @Test
    @NeedsGridEngine
    void theWatchdogEndsADeadServersLoanAndRemovalEndsAnOpenOneOrIsRefused() throws IOException {
        try (GridEngineLab cell = GridEngineLab.up(1, 2);
                CleanRoot head = CleanRoot.as(cell, GridEngineLab.HEAD, GRID_ENGINE)) {
            String untouched = cell.configuration();
            head.ok("apt-get install -y /packages/corewarden-server_*.deb");
            head.ok(SETTINGS + """
                    corewarden init --scheduler gridengine --advertise head --apply
                    sed -i -e '/fair-share:/{n;s/.*/    mode: enforce\\n    wait: 3s\\n    min-run: 1s/}' \
                        -e 's/^executor:/usage: {window: 2s, count: cores}\\n&\\n  poll-interval: 2s/' \
                        /etc/corewarden/corewarden.yaml
                    systemctl start corewarden-server
                    """);
            assertThat(cell.configuration()).contains("corewarden_loan");
            List<String> victims = List.of(cell.qsub("alice", "sleep 1h"), cell.qsub("alice", "sleep 1h"));
            victims.forEach(job -> cell.awaitState(job, "r"));
            head.awaitServer();
            startAgent(cell, head);

            String borrower = borrow(cell, head, victims);
            head.ok("""
                    systemctl kill --signal=KILL corewarden-server
                    systemctl stop corewarden-server
                    touch -d '6 minutes ago' /var/lib/corewarden/journal/heartbeat
                    """);
            cell.admin("qdel", "-f", borrower);
            eventually()
                    .untilAsserted(() -> assertThat(victims)
                            .as(() -> head.logOf("corewarden-restore"))
                            .map(cell.states()::get)
                            .containsOnly("r"));
            head.awaitLog("corewarden-restore", "job " + borrower);

            head.ok("systemctl start corewarden-server");
            head.awaitServer();
            borrower = borrow(cell, head, victims);
            head.ok("mount -t tmpfs none /opt/sge/bin");
            Result refused = head.run("apt-get purge -y corewarden-server");
            head.ok("umount /opt/sge/bin");

            assertThat(refused.exitCode()).isNotZero();
            assertThat(refused.output()).contains("not removed", "COREWARDEN_SKIP_WITHDRAW");
            assertThat(head.ok("systemctl is-active corewarden-server corewarden-restore.timer"))
                    .isEqualTo("active\nactive");
            assertThat(victims).map(cell.states()::get).contains("s");

            System.out.println(head.ok("apt-get purge -y corewarden-server"));

            assertThat(victims).map(cell.states()::get).containsOnly("r");
            assertThat(cell.states()).containsEntry(borrower, "r");
            assertThat(cell.configuration()).isEqualTo(untouched);
            assertThat(cell.admin("qstat", "-u", "*", "-r")).doesNotContain("corewarden");
            head.assertNothingOfOursRuns();
        }
    }

    /** It ends with the lab. */
    private static void startAgent(GridEngineLab cell, CleanRoot head) throws IOException {
        Path agent = Built.unpack(
                "corewarden-agent-*-linux-*.tar.gz", cell.directory().resolve("agent"));
        String credential = head.ok("corewarden enroll --out /tmp/fleet >/dev/null; cat /tmp/fleet");
        Machine.of(cell, "node01")
                .shell(
                        "cd \"$1\"; chmod 600 \"$2\"; exec ./corewarden-agent --credential \"$2\" --interval 1s",
                        agent,
                        Files.writeString(agent.resolve("credential"), credential + "\n"))
                .redirectOutput(Redirect.DISCARD)
                .start();
    }

    private static String borrow(GridEngineLab cell, CleanRoot head, List<String> victims) {
        String borrower = cell.qsub("carol", "sleep 1h");
        eventually()
                .untilAsserted(() -> assertThat(cell.states())
                        .as(() -> head.logOf("corewarden-server"))
                        .containsEntry(borrower, "r"));
        assertThat(victims).map(cell.states()::get).containsExactlyInAnyOrder("r", "s");
        return borrower;
    }
}
