package io.corewarden.deploy.kube;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.corewarden.testing.NeedsPrograms;
import io.corewarden.testing.NeedsSlurm;
import io.corewarden.testing.SlurmLab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Each role as its own process, started as the chart says, with a real Slurm at the far end of a real ssh. */
@Tag("slow")
@Tag("alone")
@NeedsSlurm
@NeedsPrograms({"helm", "curl", "ssh", "ssh-keygen", "/usr/sbin/sshd", "/usr/bin/tcsh"})
class PodsIT {

    private static final List<String> ROLES = List.of("broker", "aggregator", "engine", "executor", "console");
    private static final String VALUES = """
            executor:
              ssh: {destination: admin@head, secret: ssh}
              watchdog: {deadFor: 3s, everySeconds: 2}
            config:
              usage: {window: 2s, count: cores}
              executor: {poll-interval: 1s}
              policies:
                overuse:
                  mode: enforce
                  # Six servers share this machine with the job.
                  wants-more: {min-served: 0.5, max-outside: 2}
                  steps: [{after: 4s, do: notify}, {after: 8s, do: suspend, for: 1h}]
            """;

    private static SlurmLab lab;

    @BeforeAll
    static void startTheCluster() throws IOException {
        lab = SlurmLab.builder().hosts(1).up();
    }

    @AfterAll
    static void stopTheCluster() throws IOException {
        lab.close();
    }

    private static ConditionFactory eventually() {
        return await().atMost(Duration.ofMinutes(4)).pollInterval(Duration.ofSeconds(1));
    }

    /** With a banner and a C shell, as head nodes have. The account is Slurm's own, under another name. */
    private static void startSsh(Pods pods) throws IOException {
        Path keys = Files.createDirectory(lab.directory().resolve("ssh"));
        for (String key : List.of("host", "client")) {
            lab.admin("ssh-keygen", "-t", "ed25519", "-N", "", "-f", keys + "/" + key);
        }
        Files.writeString(keys.resolve("banner"), "Users must be known, or permission denied.\n");
        Files.writeString(keys.resolve(".cshrc"), "echo Welcome to the cluster\n");
        String account = "admin:*:%s:%s::%s:/usr/bin/tcsh\n"
                .formatted(lab.admin("id", "-u", "slurm"), lab.admin("id", "-g", "slurm"), keys);
        Files.writeString(lab.directory().resolve("passwd"), account, APPEND);
        Files.writeString(keys.resolve("sshd_config"), """
                HostKey %1$s/host
                AuthorizedKeysFile %1$s/client.pub
                Banner %1$s/banner
                StrictModes no
                """.formatted(keys));
        lab.admin("mkdir", "/run/sshd");
        lab.admin("/usr/sbin/sshd", "-f", keys + "/sshd_config");
        pods.addSecret("ssh", "ssh-privatekey", Files.readAllBytes(keys.resolve("client")));
        pods.addSecret("ssh", "known_hosts", ("head " + Files.readString(keys.resolve("host.pub"))).getBytes(UTF_8));
    }

    private static void startAgent(Pods pods) throws IOException {
        String credential = pods.exec("broker", "sh", "-c", "corewarden enroll --out /tmp/new >&2 && cat /tmp/new")
                .succeeds();
        Path file = Files.writeString(lab.directory().resolve("fleet.credential"), credential);
        String agent =
                Tool.DEPLOY.resolveSibling("node-agent/target/corewarden-agent").toString();
        lab.command("node01", "root", agent, "--credential=" + file, "--interval=1s")
                .redirectErrorStream(true)
                .redirectOutput(Tool.DEPLOY.resolve("target/pod-logs/agent.log").toFile())
                .start();
    }

    @Test
    void aGreedyJobIsSuspendedAndTheWatchdogResumesItOnceTheExecutorIsDead() throws Exception {
        Path values = Files.writeString(lab.directory().resolve("values.yaml"), VALUES);
        Pods pods = new Pods(lab, Manifests.ofChart("--values=" + values));
        startSsh(pods);
        // As in Kubernetes, nothing waits for the broker.
        Process executor = pods.start("executor", "executor");
        for (String role : List.of("aggregator", "engine", "console", "broker")) {
            pods.start(role, role);
        }
        for (String role : ROLES) {
            eventually().alias(role + " is ready").until(() -> pods.passes(role, "readinessProbe"));
            assertThat(pods.passes(role, "startupProbe") && pods.passes(role, "livenessProbe"))
                    .isTrue();
        }
        startAgent(pods);

        String job = lab.sbatch("alice", "for rank in 1 2 3 4 5 6; do sha256sum /dev/zero & done; wait", "--ntasks=1");
        eventually().until(() -> lab.stateOf(job).equals("SUSPENDED"));

        assertThat(lab.home("alice").resolve("slurm-" + job + ".out"))
                .content()
                .contains("Corewarden: Job " + job + " was granted 1 CPU", "6 processes");
        eventually()
                .untilAsserted(() -> assertThat(pods.exec("console", "corewarden", "decisions", "--job=" + job)
                                .succeeds())
                        .containsSubsequence("notify", "applied", "suspend", "applied"));
        assertThat(pods.exec("executor", "corewarden", "doctor").out())
                .contains("All 4 commands of slurm are there", "slurm may do everything");
        assertThat(pods.exec("console", "corewarden", "token", "create", "ops", "--role=operator")
                        .succeeds())
                .isNotBlank();

        pods.start("executor", "watchdog");
        executor.descendants().forEach(ProcessHandle::destroyForcibly);

        eventually().until(() -> lab.stateOf(job).equals("RUNNING"));
        lab.admin("scancel", job);
        eventually().until(() -> lab.reservations().isEmpty());
    }
}
