package io.corewarden.deploy.pack;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ManPagesTest {

    private final ManPages pages = new ManPages(new Release(Built.CHECKOUT, "1.2.3", Instant.EPOCH));

    @Test
    void everyCommandHasAPageWithItsOptionsAndIsListedOnTheFirst() {
        Map<String, String> all = pages.ofCommands();

        assertThat(all.get("corewarden-restore"))
                .startsWith(".TH COREWARDEN-RESTORE 1 1970-01-01 \"Corewarden 1.2.3\"")
                .contains("\\fB\\-\\-if\\-dead\\-for DURATION\\fR\nFor a timer");
        assertThat(all.keySet())
                .filteredOn(name -> !name.equals("corewarden"))
                .allMatch(name -> all.get("corewarden").contains(name.replace("-", "\\-") + "(1)"));
    }

    @Test
    void helpThatLooksLikeRoffStaysText() {
        assertThat(pages.ofAgent("Usage: corewarden agent\n\n.so /etc/passwd\n\n  --x  a\\b\n  .y\n"))
                .contains("\n\\&.so /etc/passwd\n", "\n\\&\\-\\-x  a\\eb\n\\&.y\n");
    }
}
