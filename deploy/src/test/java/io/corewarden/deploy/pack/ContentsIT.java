package io.corewarden.deploy.pack;

import static io.corewarden.deploy.pack.Machine.HERE;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.testing.NeedsPrograms;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.cyclonedx.Version;
import org.cyclonedx.model.Component;
import org.cyclonedx.parsers.JsonParser;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the packages hold, as far as that shows without installing them. */
@Tag("slow")
class ContentsIT {

    @TempDir
    static Path unpacked;

    @BeforeAll
    static void unpack() throws IOException {
        for (String product : List.of("agent", "server")) {
            Built.unpack("corewarden-" + product + "-*-linux-*.tar.gz", unpacked.resolve("own " + product));
            Built.unpack("corewarden-" + product + "-*-any.tar.gz", unpacked.resolve("plain " + product));
        }
    }

    @Test
    void theSumsAreRightAndTheAgentIsAtMost50Megabytes() throws IOException {
        HERE.ok("cd \"$1\"; sha256sum --check SHA256SUMS", Built.PACKAGES);
        for (String glob : List.of("_*.deb", "-*.rpm", "-*-linux-*.tar.gz")) {
            assertThat(Files.size(Built.file("corewarden-agent" + glob))).isLessThanOrEqualTo(50_000_000);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "own agent, corewarden-agent, io.corewarden.agent.Main",
        "own server, corewarden-agent, io.corewarden.agent.Main",
        "own server, corewarden, io.corewarden.server.cli.Cli"
    })
    void ourOwnClassesAreSharedWhereverItIsUnpacked(String home, String launcher, String loaded) {
        String log = HERE.ok("""
                export COREWARDEN_JAVA_OPTS='-Xshare:on -Xlog:class+load' COREWARDEN_AGENT_OPTS='-Xshare:on -Xlog:class+load'
                "$1" --help | grep "$2 "
                """, unpacked.resolve(home).resolve(launcher), loaded);

        assertThat(log).contains("source: shared objects file (top)");
    }

    @Test
    void aCopyThatLostItsFileTimesStillPrintsNothingButItsSamples(@TempDir Path copy) {
        String printed = HERE.ok(
                "cp -r \"$1\"/. \"$2\"; \"$2\"/corewarden-agent --json --samples 1 --interval 1s 2>/dev/null",
                unpacked.resolve("own agent"),
                copy);

        assertThat(printed).startsWith("{").hasLineCount(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"own agent", "own server", "plain agent", "plain server"})
    void theBillOfMaterialsIsValidAndListsExactlyTheLibrariesThatAreThere(String name) throws Exception {
        Path home = unpacked.resolve(name);
        Path file = home.resolve("share/doc/bom.cdx.json");
        assertThat(new JsonParser().validate(file.toFile(), Version.VERSION_16)).isEmpty();
        List<Component> components = new JsonParser().parse(file.toFile()).getComponents();
        String notices = Files.readString(home.resolve("share/doc/THIRD-PARTY.txt"));

        List<Path> listed = new ArrayList<>();
        for (Component library : components) {
            if (library.getType() == Component.Type.LIBRARY) {
                library.getProperties().forEach(path -> listed.add(home.resolve(path.getValue())));
                assertThat(library.getHashes().get(0).getValue())
                        .isEqualTo(Trees.digest("SHA-256", listed.get(listed.size() - 1)));
                assertThat(notices).contains(library.getGroup() + ":" + library.getName() + ":");
            }
        }
        assertThat(listed)
                .containsExactlyInAnyOrderElementsOf(Trees.files(home).stream()
                        .filter(path -> path.toString().endsWith(".jar") && !path.startsWith(home.resolve("runtime")))
                        .filter(path -> !path.getFileName().toString().matches(".*corewarden.*|quarkus-run.jar"))
                        .filter(path -> !path.startsWith(home.resolve("server/quarkus")))
                        .toList());
        assertThat(components.stream().anyMatch(component -> component.getName().equals("openjdk")))
                .isEqualTo(name.startsWith("own"));
    }

    @Test
    void thePlainTarballsRunOnTheSitesJava() {
        String run = "JAVA_HOME=$1; export JAVA_HOME; shift; \"$@\"";
        String java = System.getProperty("java.home");

        assertThat(HERE.ok(run, java, unpacked.resolve("plain server/corewarden"), "--version"))
                .startsWith("corewarden ");
        assertThat(HERE.ok(run, java, unpacked.resolve("plain agent/corewarden-agent"), "--json", "--samples=1"))
                .contains("\"claims\"");
        assertThat(HERE.run(run, "/nowhere", unpacked.resolve("plain server/corewarden"))
                        .output())
                .contains("Install Java 17");
    }

    /** Of the native libraries, only RocksDB's must load: lz4 falls back on Java. */
    @Test
    void thePlainServerHasRocksDbForOtherProcessorsAndNeedsNoNewCLibrary(@TempDir Path natives) throws IOException {
        try (ZipFile jar = new ZipFile(Trees.files(unpacked.resolve("plain server")).stream()
                .filter(path -> path.toString().contains("rocksdbjni"))
                .findFirst()
                .orElseThrow()
                .toFile())) {
            for (String platform : List.of("linux64", "linux-aarch64", "linux-ppc64le")) {
                ZipEntry library = jar.getEntry("librocksdbjni-" + platform + ".so");
                Files.copy(jar.getInputStream(library), natives.resolve(library.getName()));
            }
        }
        assertThat(Integer.parseInt(JavaRuntime.oldestGlibc(natives).substring(2)))
                .as("Enterprise Linux 7 has 2.17")
                .isLessThanOrEqualTo(17);
    }

    @ParameterizedTest
    @CsvSource({"corewarden-agent, corewarden-agent", "corewarden-server, corewarden"})
    @NeedsPrograms("rpm")
    void rpmFindsThePackageSoundAndComplete(String name, String command, @TempDir Path database) {
        String said = HERE.ok("""
                rpm --dbpath "$2" --checksig "$1"
                rpm --dbpath "$2" --query --info --requires --list --verbose --scripts --package "$1"
                """, Built.file(name + "-*.rpm"), database);

        assertThat(said)
                .contains("digests OK", "libc.so.6(GLIBC_2.", "preuninstall scriptlet")
                .containsPattern("Name +: " + name)
                .containsPattern("-rwxr-xr-x .* root +root .* /usr/lib/" + name + "/runtime/bin/java")
                .contains("/usr/bin/" + command + " -> ", "/usr/lib/systemd/system/" + name + ".service")
                .contains("/usr/share/man/man1/" + command + ".1.gz", "/usr/share/doc/" + name + "/bom.cdx.json");
    }
}
