package io.corewarden.server.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.corewarden.bus.decision.Action;
import io.corewarden.testing.GridEngineLab;
import io.corewarden.testing.NeedsGridEngine;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@NeedsGridEngine
class GridEngineDriftIT {

    @TempDir
    Path directory;

    @Test
    void slotsThatDifferFromTheHostAreSetRightOnceAndThenLeftToWhoeverChangesThem() throws Exception {
        try (GridEngineLab lab = GridEngineLab.up(1, 999)) {
            lab.admin("qconf", "-mattr", "exechost", "complex_values", "slots=998", "node01");
            lab.admin("qconf", "-mattr", "queue", "slots", "1", "all.q@node01");
            int threads = Integer.parseInt(lab.admin("getconf", "_NPROCESSORS_ONLN"));
            assumeTrue(
                    lab.admin("qconf", "-se", "node01").matches("(?s).*m_core=(?!1[^0-9]).*"),
                    "one slot must be fewer than the cores");
            try (DriftSite site = new DriftSite(directory, "gridengine", lab)) {
                assertThat(site.next(Action.NOTIFY, "too-few-cpus").advice())
                        .contains("qconf -mattr queue slots " + threads + " all.q@node01");
                site.next(Action.SET_NODE_CPUS, "too-few-cpus");
                assertThat(lab.configuration()).contains("[node01=" + threads + "]", "slots=" + threads + "\n");
                site.next(Action.ALL_CLEAR, "too-few-cpus");

                lab.admin("qconf", "-mattr", "queue", "slots", "1", "all.q@node01");
                assertThat(site.next(Action.NOTIFY, "drift-returned").reason()).contains("given up");
                assertThat(lab.configuration()).contains("[node01=1]");
            }
        }
    }
}
