package io.corewarden.deploy.pack;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class UnitsTest {

    private static String confinementOf(String unit) throws IOException {
        String text = Files.readString(Built.CHECKOUT.resolve("deploy/systemd/" + unit));
        return text.substring(text.indexOf("CapabilityBoundingSet=")).replaceFirst("(?s)\n\\[Install].*", "");
    }

    /** What the server was let do to the scheduler, the watchdog must be let undo. */
    @Test
    void theWatchdogIsConfinedExactlyAsTheServerIs() throws IOException {
        assertThat(confinementOf("corewarden-restore.service")).isEqualTo(confinementOf("corewarden-server.service"));
    }
}
