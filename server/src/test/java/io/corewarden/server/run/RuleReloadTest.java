package io.corewarden.server.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.engine.settings.EngineSettings;
import io.corewarden.engine.settings.PolicySettings;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.Site;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RuleReloadTest {

    private static final String RULES = """
            rules:
              wide: {when: job.cpus > 64, message: Too wide.}
            """;

    @Test
    void aTypoInOneRuleKeepsAllTheOldOnesUntilItIsMended(@TempDir Path folder) throws Exception {
        Path file = Files.writeString(folder.resolve("corewarden.yaml"), RULES);
        Host host = new Host(Map.of("HOME", folder.toString()), folder, false, file);
        Reloader reloader = new Reloader(Site.read(file, host), host);
        EngineSettings before = reloader.get();

        Files.writeString(file, RULES.replace("64", "8") + "  long: {when: job.hour > 9, message: Too long.}\n");
        reloader.check();
        reloader.check();
        assertThat(reloader.get()).isSameAs(before);
        assertThat(reloader.mistake().orElseThrow()).contains("corewarden.yaml:3:16: ", "Did you mean 'job.hours'?");

        Files.writeString(file, RULES + "  long: {when: job.hours > 9, message: Too long.}\n");
        reloader.check();
        reloader.check();
        assertThat(reloader.get().policies()).extracting(PolicySettings::name).contains("wide", "long");
    }
}
