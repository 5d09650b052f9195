package io.corewarden.testing;

import java.util.List;

/** Decides for {@link NeedsGridEngine}. */
final class GridEngineCondition extends LabCondition {

    GridEngineCondition() {
        super(
                "Grid Engine",
                List.of("sge_qmaster", "sge_execd", "qconf"),
                "gridengine-master, gridengine-exec, gridengine-client");
    }
}
