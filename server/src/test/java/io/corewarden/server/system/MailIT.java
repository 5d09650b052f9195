package io.corewarden.server.system;

import static io.corewarden.server.system.LocalSite.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Topic;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Subject;
import io.corewarden.server.broker.PlainKafka;
import io.corewarden.server.bus.Clients;
import io.corewarden.testing.NeedsSlurm;
import io.corewarden.testing.SlurmLab;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.subethamail.smtp.server.SMTPServer;

/** The packaged executor mails the owner of a job that Slurm cannot write to. The test plays the engine. */
class MailIT {

    private final List<String> mails = new CopyOnWriteArrayList<>();

    @Test
    @NeedsSlurm
    void theOwnerOfASuspendedJobIsWarnedByMail(@TempDir Path kafkaDirectory, @TempDir Path siteDirectory)
            throws Exception {
        SMTPServer smtp = SMTPServer.port(0)
                .bindAddress(InetAddress.getLoopbackAddress())
                .hostName("localhost")
                .insertReceivedHeaders(false)
                .messageHandler((context, from, to, data) -> mails.add(new String(data, StandardCharsets.UTF_8)))
                .build();
        smtp.start();
        try (PlainKafka kafka = PlainKafka.start(kafkaDirectory);
                SlurmLab lab = SlurmLab.builder().hosts(1).up();
                LocalSite site = new LocalSite(siteDirectory)) {
            String job = lab.sbatch("alice", "sleep 600");
            site.configure("""
                    cluster: lab
                    scheduler: slurm
                    bus: {bootstrap-servers: '%s', partitions: 1}
                    executor: {trust-unauthenticated-bus: true, slurm: {bin-dir: %s}}
                    notices:
                      gather: 1s
                      mail: {smtp: {host: localhost, port: %d, security: none}, from: hpc@example.org, domain: example.org}
                    """.formatted(kafka.servers(), lab.binDirectory(), smtp.getPortAllocated()));
            lab.awaitState(job, "RUNNING");
            lab.admin("scontrol", "suspend", job);
            site.startReady("executor", "executor");
            BusAddress bus = kafka.address("lab");

            Clients.send(bus, warning(job).toMessage("lab"));

            Outcome outcome = eventually()
                    .until(() -> LocalSite.read(bus, Topic.OUTCOMES, Outcome.class), all -> !all.isEmpty())
                    .get(0);
            assertThat(outcome.detail()).isEqualTo("Sent by mail to alice@example.org.");
            assertThat(outcome.status()).isEqualTo(Outcome.Status.APPLIED);
            assertThat(mails)
                    .singleElement()
                    .asString()
                    .contains("Subject: [lab] Warning about job " + job, "Limit    1.6 CPUs", "terminated in 9m");
            System.out.println(mails.get(0));
        } finally {
            smtp.stop();
        }
    }

    private static Decision warning(String job) {
        Instant now = Instant.now();
        return new Decision(
                "d1",
                now,
                now.plusSeconds(120),
                "overuse",
                Action.NOTIFY,
                Mode.ENFORCE,
                new Subject(job, null, "alice", "node01"),
                "uses-more",
                "Job " + job + " was granted 1 CPU on node01 but is using 3.9.",
                Map.of("granted", 1, "used", 3.9, "limit", 1.6),
                "Ask for more CPUs.",
                new Decision.Next(Action.TERMINATE, 540),
                null);
    }
}
