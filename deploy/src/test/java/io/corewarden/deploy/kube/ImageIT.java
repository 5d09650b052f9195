package io.corewarden.deploy.kube;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.corewarden.testing.NeedsPrograms;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The image, built in a store of its own from a Debian that debootstrap has made. */
@Tag("slow")
@NeedsPrograms({"buildah", "/usr/sbin/debootstrap"})
class ImageIT {

    @TempDir
    static Path store;

    private static String container;

    private static Tool buildah(String... arguments) {
        List<String> words = new ArrayList<>(List.of(
                "buildah", "--root=" + store + "/root", "--runroot=" + store + "/run", "--storage-driver=overlay"));
        words.addAll(List.of(arguments));
        return Tool.run(words);
    }

    private static Tool inImage(String script) {
        String configuration = Tool.DEPLOY.resolve("compose/config") + ":/mnt:ro";
        return buildah("run", "--isolation=chroot", "--volume=" + configuration, container, "sh", "-c", script);
    }

    @BeforeAll
    static void build() {
        assumeTrue(System.getProperty("user.name").equals("root"), "only root can make the base");
        List<String> said = Tool.run(
                        Tool.DEPLOY.resolve("src/test/sh/clean-root").toString(), "base")
                .succeeds()
                .lines()
                .toList();
        String empty = buildah("from", "scratch").succeeds().strip();
        buildah("add", empty, said.get(said.size() - 1), "/").succeeds();
        buildah("commit", "--rm", empty, "localhost/base").succeeds();

        buildah(
                        "build",
                        "--isolation=chroot",
                        "--pull-never",
                        "--build-arg=BASE=localhost/base",
                        "--file=" + Tool.DEPLOY.resolve("image/Containerfile"),
                        "--tag=localhost/corewarden",
                        Tool.DEPLOY.resolve("target/packages").toString())
                .succeeds();
        container = buildah("from", "--pull-never", "localhost/corewarden")
                .succeeds()
                .strip();
    }

    @AfterAll
    static void emptyTheStore() {
        buildah("rm", "--all");
        // JUnit would warn of each link in the images.
        buildah("rmi", "--all", "--force");
    }

    @Test
    void itHasWhatTheChartCountsOn() {
        JsonNode image = Manifests.parse(buildah("inspect", "--type=image", "localhost/corewarden")
                        .succeeds())
                .objects()
                .get(0);

        assertThat(image.at("/OCIv1/config/Entrypoint")).hasToString("[\"corewarden\"]");
        assertThat(inImage("id; command -v ssh; command -v java; corewarden agent --json --samples 1 --interval 100ms")
                        .succeeds())
                .contains("uid=9470(corewarden)", "/usr/bin/ssh", "\"topology\"")
                .doesNotContain("bin/java");
    }

    @Test
    void theDemoEndsItsStoriesThere() {
        assertThat(inImage("corewarden demo --once --json").succeeds())
                .containsPattern("\"action\":\"terminate\".*\"status\":\"applied\"")
                .containsPattern("\"action\":\"lend\".*\"status\":\"applied\"");
    }

    @Test
    @NeedsPrograms("docker-compose")
    void composeAndTheImageAcceptTheirFiles() {
        ProcessBuilder compose = new ProcessBuilder("docker-compose", "config")
                .directory(Tool.DEPLOY.resolve("compose").toFile());
        compose.environment().put("COREWARDEN_HOST", "warden.example.org");

        assertThat(Tool.run(compose).succeeds()).contains("watchdog:", "warden.example.org");
        assertThat(inImage("corewarden check-config /mnt/corewarden.yaml").succeeds())
                .contains("slurm");
    }
}
