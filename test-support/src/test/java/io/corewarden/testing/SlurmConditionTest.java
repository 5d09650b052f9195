package io.corewarden.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;

class SlurmConditionTest {

    @Test
    void aLaptopSkipsWithTheReason() {
        ConditionEvaluationResult result = new SlurmCondition().verdict(Optional.of("needs root"), false);

        assertThat(result.isDisabled()).isTrue();
        assertThat(result.getReason()).contains("a Slurm lab needs root");
    }

    @Test
    void ciMayNotSkip() {
        assertThatThrownBy(() -> new SlurmCondition().verdict(Optional.of("needs root"), true))
                .hasMessageContainingAll("CI=true", "needs root");
        assertThat(new SlurmCondition().verdict(Optional.empty(), true).isDisabled())
                .isFalse();
    }
}
