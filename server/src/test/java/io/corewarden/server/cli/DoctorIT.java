package io.corewarden.server.cli;

import static io.corewarden.server.bus.Clients.send;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Message;
import io.corewarden.bus.engine.EngineStatus;
import io.corewarden.bus.proto.NodeSample;
import io.corewarden.bus.sample.Samples;
import io.corewarden.bus.state.StateChange.Polled;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.server.broker.SharedBroker;
import io.corewarden.testing.NeedsSlurm;
import io.corewarden.testing.SlurmLab;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** A real Slurm and a real broker, first in order and then with faults. */
@NeedsSlurm
@ExtendWith(SharedBroker.Extension.class)
class DoctorIT {

    @Test
    void aHealthySitePassesAndEachPlantedFaultIsFound(SharedBroker broker, @TempDir Path directory) throws Exception {
        try (SlurmLab lab = SlurmLab.builder().up()) {
            Shell shell = new Shell(directory)
                    .configured(broker.yaml("doctor") + "scheduler: slurm\nexecutor: {slurm: {bin-dir: '"
                            + lab.binDirectory() + "'}}\n");
            BusAddress bus = broker.withTopics("doctor");
            Instant now = Instant.now();
            send(bus, new Polled("g", now, now.plusSeconds(600), 0, 2, null).toMessage(), usage("node01", 0));
            send(
                    bus,
                    new EngineStatus(now, null, null, 0, List.of(), false, List.of()).toMessage(),
                    sample("node01", 1));
            assertThat(problems(shell)).containsExactly("agents");

            send(bus, sample("node02", 1), sample("node02", 2));
            Shell.Result healthy = shell.run("doctor");
            assertThat(healthy.exit()).as(healthy.out()).isZero();
            assertThat(healthy.out()).contains("note     loan-process-tracking").endsWith("No problem found.\n");

            Path conf = lab.directory().resolve("etc/slurm.conf");
            Files.writeString(
                    conf,
                    Files.readString(conf)
                            .replace("DefMemPerCPU=500", "DefMemPerCPU=2000")
                            .replace("State=UP", "State=UP OverSubscribe=EXCLUSIVE"));
            lab.admin("scontrol", "reconfigure");
            send(bus, sample("node02", 500), usage("node02", 2));

            assertThat(problems(shell))
                    .containsExactly("loan-whole-nodes", "loan-default-memory", "agent-clock", "unattributed-cpu");
        }
    }

    private static List<String> problems(Shell shell) throws Exception {
        Shell.Result result = shell.run("doctor", "--json");
        List<String> codes = new ArrayList<>();
        new ObjectMapper().readTree(result.out()).get("checks").forEach(check -> {
            if (check.get("status").asText().equals("problem")) {
                assertThat(check.get("cure").asText()).isNotBlank();
                codes.add(check.get("code").asText());
            }
        });
        assertThat(result.exit()).isEqualTo(1);
        return codes;
    }

    /** With a long interval, so that no agent falls silent however slowly the test runs. */
    private static Message sample(String node, int sequence) {
        return Samples.message(NodeSample.newBuilder()
                .setFormat(Samples.FORMAT)
                .setNode(node)
                .setBootId("boot")
                .setSequence(sequence)
                .setUptimeMillis(sequence * 60_000L)
                .setElapsedMillis(60_000)
                .build());
    }

    private static Message usage(String node, double unattributed) {
        Instant now = Instant.now();
        NodeUsage.Hardware hardware = new NodeUsage.Hardware(2, 2, 2, 1, 0, 0);
        return new NodeUsage(node, now.minusSeconds(15), now, 1, hardware, List.of(), 0, unattributed, List.of())
                .toMessage();
    }
}
