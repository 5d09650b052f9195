package io.corewarden.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.server.broker.PlainKafka;
import io.corewarden.server.broker.SharedBroker;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(SharedBroker.Extension.class)
class DoctorCommandTest {

    @TempDir
    Path directory;

    @Test
    void onAMachineWithNothingEachGapHasItsCureAndNothingIsWritten() throws Exception {
        Shell.Result result = new Shell(directory).run("doctor");

        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.err()).isEmpty();
        assertThat(result.out())
                .containsPattern("PROBLEM  scheduler-commands .*\n +Cure: Add 'scheduler: slurm'")
                .containsPattern("PROBLEM  bus .*\n +Cure: Start it with: corewarden server")
                .contains("skipped  agents")
                .endsWith("\n2 problems found.\n");
        try (Stream<Path> files = Files.list(directory)) {
            assertThat(files).isEmpty();
        }
    }

    @Test
    void missingCommandsAreNamedAndGridEngineNeedsAChannelToOwners() throws Exception {
        Shell.Result result = new Shell(directory)
                .configured("scheduler: gridengine\nexecutor: {gridengine: {bin-dir: nowhere}}")
                .run("doctor", "--json");

        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.out())
                .hasLineCount(1)
                .startsWith("{\"healthy\":false,\"checks\":[{\"code\":\"scheduler-commands\",\"status\":\"problem\",")
                .contains("nowhere/qconf", "executor.gridengine.bin-dir")
                .contains("{\"code\":\"notice-owners\",\"status\":\"problem\"");
    }

    @Test
    void aSchedulerThatFailsIsQuotedAsTextWithItsCure() throws Exception {
        for (String name : new String[] {"squeue", "sinfo", "scontrol", "scancel"}) {
            Path program = Files.writeString(directory.resolve(name), "#!/bin/sh\nprintf 'no\\033[2J' >&2; exit 1\n");
            assertThat(program.toFile().setExecutable(true)).isTrue();
        }

        Shell.Result result = new Shell(directory)
                .configured("scheduler: slurm\nexecutor: {slurm: {bin-dir: .}}")
                .run("doctor");

        assertThat(result.out())
                .containsPattern("PROBLEM  scheduler-answers .*no\\?\\[2J\n +Cure: Check that slurmctld")
                .contains("skipped  scheduler-rights");
    }

    @Test
    void aMissingTopicIsReportedAndNotCreated(SharedBroker broker) throws Exception {
        Shell shell = new Shell(directory).configured(broker.yaml("doctor-bare"));

        for (int run = 0; run < 2; run++) {
            assertThat(shell.run("doctor").out()).containsPattern("PROBLEM  bus +The bus has no topic");
        }
    }

    @Test
    void onlyABusThatAsksForNoLoginIsAProblemAndTrustingItMakesThatANote(SharedBroker broker) throws Exception {
        assertThat(doctor(broker.yaml("doctor-bare"))).doesNotContain("bus-login");

        try (PlainKafka kafka = PlainKafka.start(Files.createDirectory(directory.resolve("kafka")))) {
            String open = "bus: {bootstrap-servers: '" + kafka.servers() + "'}\n";

            assertThat(doctor(open)).containsPattern("PROBLEM  bus-login .* Nothing is enforced.\n +Cure: Add SASL");
            assertThat(doctor(open + "executor: {trust-unauthenticated-bus: true}"))
                    .contains("note     bus-login")
                    .doesNotContain("Nothing is enforced");
        }
    }

    @Test
    void aMistakeInAPolicyIsBadInputEvenWithNoScheduler() throws Exception {
        Shell.Result result = new Shell(directory)
                .configured("policies: {overuse: {mode: loud}}")
                .run("doctor");

        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err()).contains("loud");
    }

    @Test
    void aSecretThatCannotBeReadIsAProblemAndNothingIsTried() throws Exception {
        Shell.Result result = new Shell(directory)
                .configured("notices: {webhooks: {ops: {url-file: none}}}")
                .run("doctor", "--send-test-notice");

        assertThat(result.out()).contains("PROBLEM  notice-files").doesNotContain("notice-webhook");
    }

    private String doctor(String yaml) throws Exception {
        return new Shell(directory).configured(yaml).run("doctor").out();
    }
}
