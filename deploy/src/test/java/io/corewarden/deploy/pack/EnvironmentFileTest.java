package io.corewarden.deploy.pack;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Removal must reach the scheduler that the service reached, so its script must read server.env as systemd does. */
class EnvironmentFileTest {

    /** Each text, and the value that it gives to X. CleanRootIT holds a real systemd to the same. */
    static final Map<String, String> SPELLINGS = Map.of(
            "X=\"-a -b\"\n", "-a -b",
            "X='-a -b'", "-a -b",
            "X=-a -b\n", "-a -b",
            "  X = -a -b \t\n", "-a -b",
            "X=\"-a -b\"\r\nY=1\r\n", "-a -b",
            "X=-a \\\n-b\n", "-a -b",
            "X=old\nX=new\n# X=comment\n; X=comment\n\nX\n", "new",
            "X=$HOME;`id`*=1\n", "$HOME;`id`*=1",
            "X=kept\nexport X=ignored\n", "kept");

    @Test
    void theScriptReadsEachSpellingAndRunsNone(@TempDir Path directory) throws IOException {
        Path script = Built.CHECKOUT.resolve("deploy/scripts/corewarden-server.sh");
        for (Map.Entry<String, String> spelling : SPELLINGS.entrySet()) {
            Path file = Files.writeString(directory.resolve("server.env"), spelling.getKey());

            assertThat(Machine.HERE.ok(". \"$1\"; export_variables \"$2\"; echo \"[$(printenv X)]\"", script, file))
                    .as(spelling.getKey())
                    .isEqualTo("[" + spelling.getValue() + "]");
        }
    }
}
