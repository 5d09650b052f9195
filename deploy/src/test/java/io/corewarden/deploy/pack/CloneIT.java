package io.corewarden.deploy.pack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.corewarden.testing.NeedsPrograms;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The README's first command, as a new user types it. It builds the last commit, not the working tree. */
@Tag("slow")
@Tag("alone")
@NeedsPrograms({"git", "setpriv", "unshare"})
class CloneIT {

    /** The new user's Maven may read the libraries that this one has already fetched. */
    private static final String DEMO = """
            cd "$1/my clone"
            exec env HOME="$1" JAVA_HOME="$2" MAVEN_OPTS="-Duser.home=$1 -Dmaven.repo.local.tail=$3 -XX:TieredStopAtLevel=1" \
                ./corewarden demo --once --json
            """;

    private static final String AS_NOBODY = """
            mkdir "$1/fetched"
            chown -R nobody "$1"
            exec unshare --mount sh -ec '
                [ ! -d "$3" ] || mount --bind -o ro "$3" "$1/fetched"
                exec setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups sh -ec "$4" sh "$1" "$2" "$1/fetched"
            ' sh "$@"
            """;

    @Test
    void aCloneInAPathWithASpaceBuildsWhatItNeedsAndRunsTheDemoForAnOrdinaryUser(@TempDir Path home) {
        assumeTrue(Files.exists(Built.CHECKOUT.resolve(".git")), "this is not a git checkout");
        Path clone = home.resolve("my clone");
        Machine.HERE.ok("git clone --quiet \"$1\" \"$2\"", Built.CHECKOUT.toUri(), clone);
        Path fetched = Path.of(System.getProperty("user.home"), ".m2/repository");
        String script = System.getProperty("user.name").equals("root") ? AS_NOBODY : DEMO;

        Built.assertDemoEnded(Machine.HERE.ok(script, home, System.getProperty("java.home"), fetched, DEMO));

        assertThat(clone.resolve("deploy/target")).doesNotExist();
        assertThat(clone.resolve("benchmarks/target")).doesNotExist();
    }
}
