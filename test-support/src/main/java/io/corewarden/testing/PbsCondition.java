package io.corewarden.testing;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;

/** Decides for {@link NeedsPbs}. */
final class PbsCondition extends LabCondition {
    private final String installation;

    PbsCondition() {
        this(System.getenv("PBS_EXEC"));
    }

    PbsCondition(@Nullable String installation) {
        super("PBS", List.of("psql", "pg_config"), "postgresql, libpq-dev");
        this.installation = installation == null ? "" : installation;
    }

    @Override
    ConditionEvaluationResult verdict(Optional<String> obstacle, boolean inCi) {
        if (installation.isEmpty()) {
            return super.verdict(Optional.of("needs PBS_EXEC to point at an installation of OpenPBS"), false);
        }
        return Files.isExecutable(Path.of(installation, "sbin", "pbs_server.bin"))
                ? super.verdict(obstacle, inCi)
                : super.verdict(Optional.of("needs a server, and there is none in PBS_EXEC=" + installation), inCi);
    }
}
