package io.corewarden.deploy.pack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.corewarden.testing.NeedsPrograms;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The README's first command, as a new user types it. It builds the last commit, not the working tree, and fetches Maven
 * and every library from Maven Central.
 */
@Tag("slow")
@Tag("alone")
@NeedsPrograms({"git", "setpriv"})
class CloneIT {

    private static final String DEMO = """
            cd "$1/my clone"
            export HOME="$1" JAVA_HOME="$2" MAVEN_OPTS="-Duser.home=$1 -XX:TieredStopAtLevel=1"
            unset COREWARDEN_NO_BUILD
            as=
            if [ "$(id -u)" = 0 ]; then
                chown -R nobody "$1"
                as="setpriv --reuid=nobody --regid=$(id -g nobody) --clear-groups"
            fi
            exec $as ./corewarden demo --once --json
            """;

    @Test
    void aCloneInAPathWithASpaceBuildsWhatItNeedsAndRunsTheDemoForAnOrdinaryUser(@TempDir Path home) {
        assumeTrue(Files.exists(Built.CHECKOUT.resolve(".git")), "this is not a git checkout");
        Path clone = home.resolve("my clone");
        Machine.HERE.ok("git clone --quiet \"$1\" \"$2\"", Built.CHECKOUT.toUri(), clone);

        Built.assertDemoEnded(Machine.HERE.ok(DEMO, home, System.getProperty("java.home")));

        assertThat(clone.resolve("deploy/target")).doesNotExist();
        assertThat(clone.resolve("benchmarks/target")).doesNotExist();
    }
}
