package io.corewarden.executor.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.api.Test;

class StretchTest {

    @Test
    void stretchesEndWithTheLastWantedCore() {
        assertThat(Stretch.upTo(Set.of(3, 9), Set.of()))
                .containsExactly(
                        new Stretch(3, false), new Stretch(1, true), new Stretch(5, false), new Stretch(1, true));
    }

    @Test
    void reservedCoresNeitherCountNorPartAStretch() {
        assertThat(Stretch.upTo(Set.of(2, 4), Set.of(0, 3)))
                .containsExactly(new Stretch(1, false), new Stretch(2, true));
    }
}
