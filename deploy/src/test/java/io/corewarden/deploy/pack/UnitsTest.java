package io.corewarden.deploy.pack;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.testing.Lab.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnitsTest {

    private static String textOf(String unit) throws IOException {
        return Files.readString(Built.CHECKOUT.resolve("deploy/systemd/" + unit));
    }

    private static String confinementOf(String unit) throws IOException {
        String text = textOf(unit);
        return text.substring(text.indexOf("CapabilityBoundingSet=")).replaceFirst("(?s)\n\\[Install].*", "");
    }

    /** What the server was let do to the scheduler, the watchdog must be let undo. */
    @Test
    void theWatchdogIsConfinedExactlyAsTheServerIs() throws IOException {
        assertThat(confinementOf("corewarden-restore.service")).isEqualTo(confinementOf("corewarden-server.service"));
    }

    @ParameterizedTest
    @CsvSource({"now, false", "2 minutes ago, true", "3 hours, true"})
    void theWatchdogSkipsItsLookOnlyAfterAFreshHeartbeat(String beat, boolean looks, @TempDir Path journal)
            throws IOException {
        String condition = textOf("corewarden-restore.service")
                .replaceFirst("(?s).*\nExecCondition=([^\n]*).*", "$1")
                .replace("$$", "$")
                .replace("/var/lib/corewarden/journal", ".");

        Result result = Machine.HERE.run("cd \"$1\"; touch -d \"$2\" heartbeat; " + condition, journal, beat);

        assertThat(result).isEqualTo(new Result(looks ? 0 : 1, ""));
    }
}
