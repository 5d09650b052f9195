package io.corewarden.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PbsConditionTest {
    @Test
    void withoutAnInstallationATestIsSkippedEvenInCi() {
        assertThat(new PbsCondition(null).verdict(Optional.empty(), true)).satisfies(result -> {
            assertThat(result.isDisabled()).isTrue();
            assertThat(result.getReason().orElseThrow()).contains("PBS_EXEC");
        });
    }

    @Test
    void anInstallationThatWasNamedAndIsNotThereFailsCi(@TempDir Path empty) {
        assertThatIllegalStateException()
                .isThrownBy(() -> new PbsCondition(empty.toString()).verdict(Optional.empty(), true))
                .withMessageContaining("there is none in PBS_EXEC");
    }
}
