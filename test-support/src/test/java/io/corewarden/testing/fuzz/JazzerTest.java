package io.corewarden.testing.fuzz;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class JazzerTest {

    /** Chance alone would need some 10^14 inputs. */
    @Disabled("It has a bug, for JazzerTest to find")
    public static final class Planted extends Fuzzing {

        @Override
        protected List<Parser> parsers() {
            return List.of(Parser.ofText("planted", text -> {
                        if (text.startsWith("job") && text.substring(3).startsWith("[42")) {
                            Integer.parseInt(text);
                        }
                    })
                    .refusingWith(IllegalArgumentException.class)
                    .from("x"));
        }

        @Override
        protected int runs() {
            return 50_000;
        }
    }

    @Test
    void aBugThatOnlyGuidanceCanReachIsFoundAndItsInputShown(@TempDir Path directory) throws Exception {
        assumeTrue(Jazzer.runsHere());
        Planted module = new Planted();
        Jazzer jazzer = new Jazzer(module, directory);

        assertThatThrownBy(() -> jazzer.run(Jazzer.Guide.COMPARISONS, 1, module.runs()))
                .hasMessageContainingAll("planted: \"job[42", "NumberFormatException");
    }
}
