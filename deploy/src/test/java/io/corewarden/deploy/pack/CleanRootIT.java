package io.corewarden.deploy.pack;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.corewarden.testing.NeedsPrograms;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** The life of the packages on one Debian machine that has no Java, with the units run by a real systemd. */
@Tag("slow")
@Tag("alone")
@NeedsPrograms("/usr/sbin/debootstrap")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class CleanRootIT {

    private static CleanRoot root;

    @BeforeAll
    static void install() throws IOException {
        root = CleanRoot.alone();
        assertThat(root.run("command -v java || ls /usr/lib/jvm").exitCode()).isNotZero();
        root.ok("useradd --create-home alice");

        assertThat(root.ok("apt-get install -y /packages/*.deb")).contains("corewarden init", "corewarden enroll");
    }

    @AfterAll
    static void shutDown() throws IOException {
        if (root != null) {
            root.close();
        }
    }

    @Test
    @Order(1)
    void theUnitsAreSoundAndEnabledAndNothingRunsUntilItIsSetUp() {
        assertThat(root.ok("systemd-analyze verify /usr/lib/systemd/system/corewarden-*"))
                .isEmpty();
        assertThat(root.ok("systemctl is-enabled corewarden-agent corewarden-server corewarden-restore.timer"))
                .isEqualTo("enabled\nenabled\nenabled");
        root.assertNothingOfOursRuns();
        assertThat(root.run("systemctl start corewarden-server").output()).contains("Assertion failed");
        assertThat(root.ok("dpkg --verify corewarden-agent corewarden-server")).isEmpty();
        for (String unit : List.of("corewarden-agent", "corewarden-server")) {
            System.out.println("MEASURED " + root.ok("systemd-analyze security \"$1\" | tail -n 1", unit));
        }
    }

    @Test
    @Order(1)
    void systemdReadsAnEnvironmentFileAsTheRemovalScriptDoes() {
        EnvironmentFileTest.SPELLINGS.forEach(
                (text, value) -> assertThat(root.ok("""
                printf %s "$1" >/run/spelling
                systemd-run --quiet --service-type=oneshot -p EnvironmentFile=/run/spelling \
                    -p StandardOutput=truncate:/run/value printenv X
                echo "[$(cat /run/value)]"
                """, text)).as(text).isEqualTo("[" + value + "]"));
    }

    @Test
    @Order(2)
    void everyManPageIsFormattedWithoutAWarning() {
        assertThat(root.ok("man corewarden-withdraw; man corewarden-agent"))
                .contains("--without-journal", "--credential FILE");
        assertThat(root.ok(
                        "for page in /usr/share/man/man1/corewarden*; do zcat $page | groff -man -Tutf8 -ww -z; done"))
                .isEmpty();
    }

    @Test
    @Order(3)
    void theDemoRunsForAnOrdinaryUser() {
        Built.assertDemoEnded(root.ok("runuser -u alice -- corewarden demo --once --json"));
    }

    @Test
    @Order(4)
    void underItsUnitTheAgentNamesAnotherUsersJobWhichWithoutItsCapabilitiesItCannot() throws IOException {
        root.ok("systemd-run --quiet --unit=job --uid=alice --setenv=SLURM_JOB_ID=4711 sleep 1h");

        assertThat(alicesClaim("").path("job").asText()).isEqualTo("4711");
        assertThat(alicesClaim("AmbientCapabilities=").path("obscure").asBoolean())
                .isTrue();
    }

    /** From the real unit, but for printing its samples. */
    private static JsonNode alicesClaim(String change) throws IOException {
        String printed = root.ok("""
                sed -e '/^Assert/d; /^Restart/d; s/--credential .*/--json --samples 2 --interval 1s/' \
                    /usr/lib/systemd/system/corewarden-agent.service >/run/systemd/system/look.service
                printf '[Service]\\nType=oneshot\\nStandardOutput=truncate:/run/samples\\nStandardError=journal\\n%s\\n' "$1" \
                    >>/run/systemd/system/look.service
                systemctl daemon-reload
                systemctl start look || journalctl -u look
                tail -n 1 /run/samples
                """, change);
        for (JsonNode claim : new ObjectMapper().readTree(printed).path("claims")) {
            if (claim.path("user").asText().equals("alice")) {
                return claim;
            }
        }
        throw new AssertionError("Nothing of alice's is in " + printed);
    }

    @Test
    @Order(5)
    void theServerAndTheAgentStartOnceTheyAreSetUpAndShareTheirClasses() {
        root.ok("""
                corewarden init --scheduler slurm --advertise head
                echo 'COREWARDEN_SERVER_ARGS="--roles broker,aggregator,console"' >/etc/corewarden/server.env
                echo 'COREWARDEN_JAVA_OPTS=-Xshare:on' >>/etc/corewarden/server.env
                echo 'COREWARDEN_AGENT_OPTS=-Xshare:on' >/etc/corewarden/agent.env
                systemctl start corewarden-server
                """);
        assertThat(root.ok("corewarden enroll --out /etc/corewarden/agent.credential"))
                .as("it waits for the service, and does not ask for a second server")
                .doesNotContain("Start it with");
        root.awaitServer();
        root.ok("systemctl start corewarden-agent");
        root.awaitAgent();

        for (String unit : List.of("corewarden-agent", "corewarden-server")) {
            assertThat(root.ok("cat /proc/$1/maps", pidOf(unit))).contains(unit + ".jsa", "classes.jsa");
            System.out.println("MEASURED " + unit + " " + root.ok("grep VmRSS /proc/$1/status", pidOf(unit)));
        }
        assertThat(root.ok("ps -o user:20=,ni= -p $1", pidOf("corewarden-agent")))
                .matches("corewarden-agent +10");
        assertThat(root.ok("grep CapEff /proc/$1/status", pidOf("corewarden-agent")))
                .as("CAP_SYS_PTRACE and CAP_DAC_READ_SEARCH")
                .endsWith("0000000000080004");
        assertThat(root.ok("systemctl is-active corewarden-restore.timer")).isEqualTo("active");
    }

    private static String pidOf(String unit) {
        return root.ok("systemctl show --property=MainPID --value \"$1\"", unit);
    }

    @Test
    @Order(6)
    void anUpgradeKeepsConfigurationAndDataAndRestartsWhatRan() {
        root.ok("corewarden exempt user alice --for 2d --reason 'before the upgrade'");
        String settings = root.ok("sha256sum /etc/corewarden/*");
        List<String> before = List.of(pidOf("corewarden-server"), pidOf("corewarden-agent"));

        root.ok("""
                for name in corewarden-agent corewarden-server; do
                    dpkg-deb --raw-extract /packages/${name}_*.deb /tmp/$name
                    sed -i 's/^Version: .*/&+1/' /tmp/$name/DEBIAN/control
                    dpkg-deb -Znone --build /tmp/$name
                done
                apt-get install -y /tmp/*.deb
                """);

        root.awaitServer();
        root.awaitAgent();
        assertThat(root.ok("dpkg-query --show corewarden-server")).endsWith("+1");
        assertThat(before).doesNotContain(pidOf("corewarden-server"), pidOf("corewarden-agent"));
        assertThat(root.ok("sha256sum /etc/corewarden/*")).isEqualTo(settings);
        assertThat(root.ok("corewarden exempt")).contains("alice", "before the upgrade");
    }

    @Test
    @Order(7)
    @NeedsPrograms("ansible-playbook")
    void theAnsibleRoleInstallsEnrollsAndStartsTheAgentAndThenChangesNothing(@TempDir Path controller)
            throws IOException {
        root.ok("dpkg --purge corewarden-agent");
        String enter = root.command(List.of()).command().stream()
                .map(word -> "'" + word + "'")
                .collect(Collectors.joining(" "));
        Path ssh = Files.writeString(controller.resolve("ssh"), "#!/bin/bash\nexec " + enter + " sh -c \"${!#}\"\n");
        assertThat(ssh.toFile().setExecutable(true)).isTrue();
        Files.writeString(controller.resolve("inventory"), """
                head
                [compute]
                node01 corewarden_agent_node=node01
                [all:vars]
                ansible_ssh_executable="%s"
                ansible_ssh_transfer_method=piped
                ansible_pipelining=true
                ansible_user=root
                ansible_python_interpreter=/usr/bin/python3
                corewarden_agent_package="%s"
                corewarden_agent_server=head
                corewarden_agent_args=["--interval", "1s"]
                """.formatted(ssh, Built.file("corewarden-agent_*.deb")));
        String play = "HOME=$1 LC_ALL=C.UTF-8 ansible-playbook -i \"$1/inventory\" \"$2\" $3";
        Path playbook = Built.CHECKOUT.resolve("deploy/ansible/agents.yml");

        assertThat(Machine.HERE.ok(play, controller, playbook, "--diff")).doesNotContain("password", "changed=0");
        root.awaitAgent();
        String agent = pidOf("corewarden-agent");
        assertThat(root.ok("ps -ww -o args= -p $1", agent)).endsWith("--interval 1s");
        assertThat(root.ok("stat -c '%U %a' /etc/corewarden/agent.credential")).isEqualTo("root 600");

        assertThat(Machine.HERE.ok(play, controller, playbook, "")).contains("changed=0");
        assertThat(pidOf("corewarden-agent")).isEqualTo(agent);

        String fleet = root.ok("corewarden enroll --out /tmp/fleet >/dev/null; cat /tmp/fleet");
        Path credential = Files.writeString(controller.resolve("fleet"), fleet + "\n");
        assertThat(Machine.HERE.ok(play, controller, playbook, "--diff -e corewarden_agent_credential=" + credential))
                .doesNotContain("password");
        root.awaitAgent();
        assertThat(pidOf("corewarden-agent")).isNotEqualTo(agent);
        root.ok("cmp /tmp/fleet /etc/corewarden/agent.credential");

        Machine.HERE.ok(play, controller, playbook, "-e corewarden_agent_state=absent");
        assertThat(root.ok("ls /etc/corewarden /usr/bin/corewarden*")).doesNotContain("agent");
    }

    /** Cloud-init itself is never run, since it would look for a cloud's metadata service. */
    @Test
    @Order(8)
    void theCloudInitSnippetFitsTheSchemaAndItsCommandsStartTheAgent() throws IOException {
        String snippet = Files.readString(Built.CHECKOUT.resolve("deploy/cloud-init/agent.yaml"));
        String validate = """
                python3 -c '
                import json, jsonschema, sys, yaml
                jsonschema.Draft4Validator(json.load(open(sys.argv[1]))).validate(yaml.safe_load(sys.argv[2]))
                ' "$(find /opt/cloud-init -name schema-cloud-config-v1.json)" "$1"
                """;
        assertThat(snippet).startsWith("#cloud-config\n");
        root.ok(validate, snippet);
        assertThat(root.run(validate, "runcmd: 1").output()).contains("ValidationError");

        root.ok("""
                dpkg --purge corewarden-agent
                mkdir -p /shared/corewarden
                cp /packages/corewarden-agent_*.deb /shared/corewarden
                corewarden enroll --out /shared/corewarden/fleet.credential
                """);
        root.ok(new YAMLMapper().readTree(snippet).at("/runcmd/0").asText());

        root.awaitAgent();
    }

    @Test
    @Order(9)
    void removalKeepsTheDataAndPurgeLeavesNothing() {
        assertThat(root.ok("apt-get remove -y corewarden-agent corewarden-server"))
                .contains("no executor has run");

        root.assertNothingOfOursRuns();
        root.ok("ls /etc/corewarden/corewarden.yaml /var/lib/corewarden/bus");

        root.ok("apt-get purge -y corewarden-agent corewarden-server");

        root.assertNothingOfOursRuns();
        assertThat(root.ok("find /etc /usr /var/lib /run -iname '*corewarden*' ! -name 'stamp-*'"))
                .isEmpty();
    }

    /** Debian's rpm does not know of the libraries that dpkg installed, hence --nodeps. */
    @Test
    @Order(10)
    void theRpmsInstallUpgradeAndEraseWithTheSameScripts() {
        root.ok("""
                rpm --install --nodeps /packages/*.rpm
                corewarden init --scheduler slurm
                echo 'COREWARDEN_SERVER_ARGS="--roles broker"' >/etc/corewarden/server.env
                systemctl start corewarden-server
                """);
        root.awaitServer();
        root.ok("corewarden enroll --out /etc/corewarden/agent.credential; systemctl start corewarden-agent");
        String before = pidOf("corewarden-agent");

        root.ok("rpm --reinstall --nodeps /packages/corewarden-agent-*.rpm");

        root.awaitAgent();
        assertThat(pidOf("corewarden-agent")).isNotEqualTo(before);
        assertThat(root.ok("cat /proc/$1/maps", pidOf("corewarden-agent"))).contains("corewarden-agent.jsa");
        assertThat(root.ok("rpm --verify --nodeps corewarden-agent corewarden-server"))
                .isEmpty();

        root.ok("rpm --erase corewarden-agent corewarden-server");

        root.assertNothingOfOursRuns();
        assertThat(root.ok("find /usr /etc/systemd -iname '*corewarden*'")).isEmpty();
        root.ok("ls /etc/corewarden/corewarden.yaml /var/lib/corewarden/bus");
    }
}
