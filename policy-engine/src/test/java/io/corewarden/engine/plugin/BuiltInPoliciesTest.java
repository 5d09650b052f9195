package io.corewarden.engine.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.api.Policy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuiltInPoliciesTest {

    private static final Path POLICIES =
            Path.of(System.getProperty("corewarden.root"), "policy-engine/src/main/java/io/corewarden/engine/policies");

    /** The nullness marks are for the compiler, and absent at run time. */
    @Test
    void theyCompileAgainstTheApiAlone(@TempDir Path classes) throws Exception {
        assertThat(Jars.compile(Jars.filesIn(POLICIES), classes, Policy.class, NullMarked.class))
                .isEmpty();
        assertThat(classes.resolve("io/corewarden/engine/policies/fairshare/FairShare.class"))
                .exists();
    }

    @Test
    void aPolicyThatReachesForMoreWouldNot(@TempDir Path folder) throws Exception {
        Path source =
                Files.writeString(folder.resolve("Greedy.java"), "class Greedy { io.corewarden.bus.Topic topic; }");

        assertThat(Jars.compile(List.of(source), folder, Policy.class, NullMarked.class))
                .contains("io.corewarden.bus");
    }
}
