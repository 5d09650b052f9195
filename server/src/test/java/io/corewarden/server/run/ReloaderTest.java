package io.corewarden.server.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.decision.Mode;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.Site;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReloaderTest {

    private Path file;
    private Reloader reloader;

    @BeforeEach
    void enforce(@TempDir Path folder) throws Exception {
        file = Files.writeString(folder.resolve("corewarden.yaml"), "policies: {overuse: {mode: enforce}}\n");
        Host host = new Host(Map.of("HOME", folder.toString()), folder, false, file);
        reloader = new Reloader(Site.read(file, host), host);
    }

    private Mode modeAfterChecks(int checks) {
        for (int check = 0; check < checks; check++) {
            reloader.check();
        }
        return reloader.get().policies().get(0).mode();
    }

    @Test
    void aChangeIsLoadedOnceTheFileHasStoppedChanging() throws Exception {
        Files.writeString(file, "");
        assertThat(modeAfterChecks(1)).isEqualTo(Mode.ENFORCE);
        Files.writeString(file, "policies: {overuse: {}}\n");
        assertThat(modeAfterChecks(1)).isEqualTo(Mode.ENFORCE);

        assertThat(modeAfterChecks(1)).isEqualTo(Mode.OBSERVE);
    }

    @Test
    void aBadOrMissingFileKeepsTheOldSettingsUntilItIsMended() throws Exception {
        Files.writeString(file, "policies:\n  overuse: {mode: obsrve}\n");
        assertThat(modeAfterChecks(3)).isEqualTo(Mode.ENFORCE);
        assertThat(reloader.mistake().orElseThrow()).contains("corewarden.yaml:2");
        Files.delete(file);
        assertThat(modeAfterChecks(3)).isEqualTo(Mode.ENFORCE);

        Files.writeString(file, "policies: {overuse: {mode: observe}}\n");

        assertThat(modeAfterChecks(2)).isEqualTo(Mode.OBSERVE);
        assertThat(reloader.mistake()).isEmpty();
    }

    @Test
    void aJarIsNoticedWhenItComesAndGoesAndABrokenOneChangesNothingElse() throws Exception {
        modeAfterChecks(2);
        Path jar = Files.writeString(
                Files.createDirectory(file.resolveSibling("plugins")).resolve("cut.jar"), "PK");

        assertThat(modeAfterChecks(2)).isEqualTo(Mode.ENFORCE);
        assertThat(reloader.get().policies()).anyMatch(policy -> policy.name().equals("cut.jar"));

        Files.delete(jar);
        modeAfterChecks(2);
        assertThat(reloader.get().policies()).noneMatch(policy -> policy.fault() != null);
    }
}
