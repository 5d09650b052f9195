package io.corewarden.server.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corewarden.api.InvalidSettingException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SiteTest {

    @TempDir
    Path directory;

    private Host host(Map<String, String> environment, boolean isRoot) {
        return new Host(environment, directory, isRoot, directory.resolve("system.yaml"));
    }

    private Site read(String yaml) throws IOException {
        Files.writeString(Files.createDirectories(directory.resolve("etc")).resolve("site.yaml"), yaml);
        return Site.read(Path.of("etc/site.yaml"), host(Map.of(), false));
    }

    @Test
    void everyKeyHasADefault() {
        Site site = Site.find(host(Map.of(), true));

        assertThat(site.file()).isEmpty();
        assertThat(site.cluster()).isEqualTo("default");
        assertThat(site.scheduler()).isEmpty();
        assertThat(site.http()).hasToString("127.0.0.1:9470");
        assertThat(site.bus())
                .isEqualTo(new BusSettings.Embedded(
                        Path.of("/var/lib/corewarden/bus"), new Endpoint("127.0.0.1", 9092), Optional.empty(), 4));
    }

    @ParameterizedTest
    @CsvSource({
        "/state,/state/corewarden",
        "'',/home/bob/.local/state/corewarden",
        "x,/home/bob/.local/state/corewarden"
    })
    void anOrdinaryUsersDataGoesInTheirStateDirectory(String xdg, Path expected) {
        assertThat(Site.find(host(Map.of("HOME", "/home/bob", "XDG_STATE_HOME", xdg), false))
                        .dataDir())
                .isEqualTo(expected);
    }

    @Test
    void theWorkingDirectorysFileComesBeforeTheSystems() throws IOException {
        Files.writeString(directory.resolve("system.yaml"), "cluster: system");
        assertThat(Site.find(host(Map.of(), false)).cluster()).isEqualTo("system");

        Files.writeString(directory.resolve("corewarden.yaml"), "cluster: here");
        assertThat(Site.find(host(Map.of(), false)).cluster()).isEqualTo("here");
    }

    @Test
    void theDataDirectoryIsRelativeToTheFile() throws IOException {
        assertThat(read("data-dir: data").dataDir()).isEqualTo(directory.resolve("etc/data"));
    }

    @Test
    void anAdvertisedNameTakesThePortThatIsListenedOn() throws IOException {
        BusSettings.Embedded bus = (BusSettings.Embedded)
                read("bus: {listen: '[::]:9100', advertise: Head}").bus();

        assertThat(bus.listen().isWildcard()).isTrue();
        assertThat(bus.advertise()).contains(new Endpoint("head", 9100));
    }

    @Test
    void aSitesOwnKafkaTakesDottedKeysAndKeepsItsSecretsOutOfSight() throws IOException {
        Site site = read("""
                bus:
                  bootstrap-servers: [k1:9093, "k2:9093, k3"]
                  properties:
                    security.protocol: SSL
                    ssl.keystore.password: hunter2
                """);

        assertThat(site.bus())
                .isEqualTo(new BusSettings.External(
                        "k1:9093,k2:9093,k3:9092",
                        Map.of("security.protocol", "SSL", "ssl.keystore.password", "hunter2"),
                        12,
                        OptionalInt.empty()));
        assertThat(site.toString()).doesNotContain("hunter2");
    }

    @ParameterizedTest
    @CsvSource({
        "squeue scontrol qstat pbsnodes,SLURM",
        "qstat qmgr,PBS",
        "qstat qconf,GRIDENGINE",
        "qstat,",
        "squeue scontrol qstat qconf,"
    })
    void theSchedulerIsFoundOnlyWhenItsCommandsLeaveNoDoubt(String commands, SchedulerKind expected)
            throws IOException {
        for (String command : commands.split(" ", -1)) {
            Files.createFile(
                    directory.resolve(command),
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        }

        assertThat(Site.find(host(Map.of("PATH", directory.toString()), false)).scheduler())
                .isEqualTo(Optional.ofNullable(expected));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "cluster: a.b|topic names",
                "scheduler: lsf|gridengine",
                "data-dir: a,b|no comma",
                "clutser: lab|cluster",
                "bus: {listen: 9092}|not a host and port",
                "bus: {listen: '::1:9092'}|[::1]:9092",
                "bus: {listen: 'head:70000'}|not a port",
                "bus: {listen: head, bootstrap-servers: k1}|Keep one",
                "bus: {advertise: 0.0.0.0}|no client can connect",
                "bus: {replication: 3}|one copy",
                "bus: {partitions: 0}|1",
                "bus: {properties: {security.protocol: SSL}}|Add bootstrap-servers",
                "bus: {bootstrap-servers: []}|not a host and port",
                "bus: {bootstrap-servers: k1, properties: {security.protocol: TLS}}|SASL_SSL",
                "bus: {bootstrap-servers: k1, properties: {group.id: mine}}|connection settings",
                "http: {listen: 'http://head'}|not a host and port"
            })
    void aWrongSettingIsRefusedWithItsLineAndCure(String yaml, String cure) {
        assertThatThrownBy(() -> read("# A site\n" + yaml))
                .isInstanceOf(InvalidSettingException.class)
                .hasMessageContainingAll("site.yaml:2", cure);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "policies: {overuse: {mode: obsrve}}",
                "policies: {overuse: {mod: observe}}",
                "policies: {plugin-whose-jar-is-missing: {}}",
                "policies: {overuse: {mode: enforce}",
                "rules: {wide: {when: job.cpu > 64, message: Wide.}}",
                "rules:\r\n  wide:\r\n    when: job.cpus > 1 ? true : false\r\n# Not YAML.\r\n    message: Wide.",
                "proposals: {idle: {steps: [{after: 0s, do: terminate}]}}",
                "rails: {stale-after: 2s}",
                "exemptions:\n- {user: alice}",
                "plugin-dir: ~/plugins"
            })
    void aMistakeInTheEnginesSectionsStopsOnlyWhatNeedsThem(String yaml) throws IOException {
        Site site = read("cluster: lab\n" + yaml + "\ndata-dir: data\n");

        assertThat(site.cluster()).isEqualTo("lab");
        assertThat(site.dataDir()).isEqualTo(directory.resolve("etc/data"));
        assertThatThrownBy(site::engine)
                .isInstanceOf(InvalidSettingException.class)
                .hasMessageContaining("site.yaml:");
    }

    @Test
    void aBrokenRuleHidesNoMistakeElsewhere() {
        assertThatThrownBy(() -> read("rules: {wide: [\ndata-dri: data\n"))
                .hasMessageContainingAll("site.yaml:2", "Did you mean 'data-dir'?");
    }

    @Test
    void jarsAreOpenedOnlyWhenTheEnginesSettingsAreAskedForAndThenOnce() throws IOException {
        Site site = read("cluster: lab");
        Files.writeString(
                Files.createDirectory(directory.resolve("etc/plugins")).resolve("late.jar"), "PK");

        assertThat(site.engine().policies()).anyMatch(policy -> policy.name().equals("late.jar"));
        assertThat(site.engine()).isSameAs(site.engine());
    }
}
