package io.corewarden.engine.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.corewarden.api.InvalidSettingException;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.engine.EngineStatus.Kind;
import io.corewarden.engine.settings.EngineSettings;
import io.corewarden.engine.settings.PolicySettings;
import io.corewarden.engine.settings.SettingsFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.yaml.snakeyaml.Yaml;

class PluginsTest {

    /** Its policy tells, by throwing, what it was given and what it finds in its jar. */
    private static final String TELLS = """
            int limit = settings.integer("limit", 1, 1, 9);
            return (view, findings) -> {
                class Later {}
                throw new IllegalStateException(limit + " " + new Later().getClass().getClassLoader().getName() + " "
                        + new java.util.Scanner(Main.class.getResourceAsStream("/word.txt")).next());
            };""";

    @TempDir
    private Path site;

    private Path plugins;

    @BeforeEach
    void makeDirectory() throws IOException {
        plugins = Files.createDirectory(site.resolve("plugins"));
    }

    private Path drop(String jar, String name, String create) throws IOException {
        Jars.plugin(
                plugins.resolve(jar),
                site,
                "public String name() { return \"%s\"; } public Policy create(Settings settings) { %s }"
                        .formatted(name, create),
                Yaml.class);
        return plugins.resolve(jar);
    }

    private Map<String, PolicySettings> load(String yaml) {
        SettingsFile file = SettingsFile.parse("site.yaml", yaml);
        EngineSettings settings = EngineSettings.read(file.root(), site);
        file.rejectUnknownKeys();
        assertThat(settings.policies()).anyMatch(policy -> policy.name().equals("overuse") && !policy.isGuarded());
        return settings.policies().stream()
                .filter(PolicySettings::isGuarded)
                .collect(Collectors.toMap(PolicySettings::name, Function.identity()));
    }

    private static void assertTells(PolicySettings plugin, String expected) {
        assertThatThrownBy(() -> plugin.policy().evaluate(null, null)).hasMessage(expected);
    }

    @Test
    void eachJarHasItsOwnClassesAndSettingsAndOutlivesBeingOverwritten() throws Exception {
        Path one = drop("one.jar", "one", TELLS);
        drop("two.JAR", "two", TELLS);
        Files.writeString(plugins.resolve("._one.jar"), "left by macOS");
        Files.writeString(plugins.resolve("README"), "not a jar");

        Map<String, PolicySettings> loaded = load("policies: {two: {mode: enforce, limit: 7}}");
        Files.writeString(one, "half of the next version");

        assertThat(loaded).containsOnlyKeys("one", "two");
        assertThat(loaded.get("one"))
                .extracting(PolicySettings::mode, PolicySettings::kind)
                .containsExactly(Mode.OBSERVE, Kind.PLUGIN);
        assertThat(loaded.get("two").mode()).isEqualTo(Mode.ENFORCE);
        assertTells(loaded.get("one"), "1 one.jar one.jar");
        assertTells(loaded.get("two"), "7 two.JAR two.JAR");
    }

    @Test
    void aMistakeInItsSettingsRefusesTheFileAtItsLine() throws Exception {
        drop("one.jar", "one", TELLS);

        assertThatThrownBy(() -> load("policies:\n  one:\n    limit: 10"))
                .isInstanceOf(InvalidSettingException.class)
                .hasMessageStartingWith("site.yaml:3: policies.one.limit: '10' is out of range");
        assertThatThrownBy(() -> load("policies:\n  one:\n    limt: 2"))
                .hasMessageContainingAll(":3:", "Did you mean 'limit'?");
        assertThatThrownBy(() -> load("policies:\n  other: {}"))
                .hasMessageContainingAll(":2:", "jar belongs in " + plugins);
        assertThatThrownBy(() -> load("proposals:\n  one: {}")).hasMessageContainingAll(":2:", "name that is taken");
    }

    @ParameterizedTest(name = "{3}")
    @CsvSource(delimiter = '|', textBlock = """
            mine     | throw new AssertionError("a bug");                         | mine    | AssertionError: a bug
            mine     | return null;                                               | mine    | returned null
            mine     | new org.yaml.snakeyaml.Yaml(); return null;                | mine    | pack its libraries
            mine     | throw settings.invalid("url", "is missing. Add it.");      | mine    | it needs settings
            overuse  | return null;                                               | bad.jar | name that is taken
            My Rule  | return null;                                               | bad.jar | needs another name
            """)
    void aPluginAtFaultIsDisabledAndTheFileStaysGood(String name, String create, String listedAs, String reason)
            throws Exception {
        drop("bad.jar", name, create);

        assertThat(load("").get(listedAs).fault().reason()).contains(reason);
    }

    @Test
    void ofTwoVersionsSideBySideNeitherRunsAndSwitchingItOffSilencesIt() throws Exception {
        Files.copy(drop("mine-1.jar", "mine", TELLS), plugins.resolve("mine-2.jar"));

        assertThat(load("policies: {mine: {mode: enforce, limit: 2}}")
                        .get("mine")
                        .fault()
                        .reason())
                .contains("in mine-1.jar and in mine-2.jar");
        assertThat(load("policies: {mine: {mode: off, limit: 2}}")).isEmpty();
    }

    @Test
    void brokenJarsAreNamedAndTheSettingsThatMayBeTheirsAreLetPass() throws Exception {
        Files.setPosixFilePermissions(drop("open.jar", "open", TELLS), PosixFilePermissions.fromString("rw-rw-rw-"));
        Files.writeString(plugins.resolve("cut.jar"), "PK");
        Files.createSymbolicLink(plugins.resolve("link.jar"), site.resolve("gone"));
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(plugins.resolve("library.jar")))) {
            out.putNextEntry(new ZipEntry("a.txt"));
        }

        Map<String, PolicySettings> loaded =
                load("policies: {cut: {limit: 2}}\nexemptions: [{user: bob, policy: open, until: 2030-01-01}]");

        assertThat(loaded).hasSize(5);
        Map.of(
                        "open.jar", "chmod o-w",
                        "cut.jar", "not a whole jar",
                        "link.jar", "not a file",
                        "library.jar", "META-INF/services/io.corewarden.api.PolicyFactory",
                        "cut", "It may be in cut.jar")
                .forEach((name, reason) ->
                        assertThat(loaded.get(name).fault().reason()).contains(reason));
    }

    @Test
    void onlyADirectoryThatTheSiteNamedMustExist() throws Exception {
        Files.delete(plugins);

        assertThat(load("")).isEmpty();
        assertThat(load("plugin-dir: extra").get("extra/").fault().reason()).contains("does not exist");
    }

    @Test
    @Tag("slow")
    void oneThatHangsWhileItIsCreatedIsGivenUp() throws Exception {
        drop(
                "slow.jar",
                "slow",
                "while (!Thread.interrupted()) { settings.has(\"x\"); java.util.concurrent.locks.LockSupport.park(); } return null;");

        assertThat(load("policies: {slow: {limit: 2}}").get("slow").fault().reason())
                .contains("still loading after 10s");
    }

    @Test
    void codeThatKeepsHangingIsNotGivenThreadAfterThread() {
        Semaphore hang = new Semaphore(0);
        try {
            for (int load = 1; load <= 3; load++) {
                Call<String> call = Call.start("stubborn", null, () -> {
                    hang.acquireUninterruptibly();
                    return "";
                });
                int waiting = load;
                await().until(() -> hang.getQueueLength() == waiting);
                assertThat(call.abandon("it hangs").trace()).contains("acquireUninterruptibly");
            }
            assertThatThrownBy(() -> Call.within(Duration.ofSeconds(20), "stubborn", null, () -> ""))
                    .hasMessageContaining("Only a restart ends them");
        } finally {
            hang.release(3);
        }
    }
}
