package io.corewarden.server.system;

import static io.corewarden.server.system.LocalSite.eventually;
import static io.corewarden.server.system.PluginPage.CHECKOUT;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.testing.NeedsPrograms;
import io.corewarden.testing.NeedsSlurm;
import io.corewarden.testing.SlurmLab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows {@code docs/plugins.md} outside the checkout, with the page's own files and commands. */
class PluginPageIT {

    /** The page's blocks of shell, in order. */
    private enum Step {
        /** This is the build that runs the test. */
        BUILD_COREWARDEN,
        INSTALL_THE_JARS,
        BUILD_AND_TEST,
        DROP_IN,
        CHECK_CONFIG,
        SUBMIT,
        READ_THE_TOPIC
    }

    @TempDir
    static Path scratch;

    private static PluginPage page;
    private static Path project;
    private static String built;

    @BeforeAll
    static void writeBuildAndTestThePlugin() throws Exception {
        page = PluginPage.read();
        project = scratch.resolve("debug-queue");
        assertThat(page.blocks("sh")).hasSize(Step.values().length);
        for (Map.Entry<String, String> file : page.files().entrySet()) {
            Path path = project.resolve(file.getKey());
            Files.createDirectories(path.getParent());
            Files.writeString(path, file.getValue());
        }
        Path bin = privateMaven();
        asIntegrator(bin, Step.INSTALL_THE_JARS);
        built = asIntegrator(bin, Step.BUILD_AND_TEST);
    }

    private static String asIntegrator(Path bin, Step step) throws Exception {
        ProcessBuilder shell = new ProcessBuilder(shell(scratch, step)).directory(project.toFile());
        shell.environment().merge("PATH", bin.toString(), (path, first) -> first + ":" + path);
        try (Program maven = new Program("plugin-build", shell)) {
            assertThat(maven.awaitExit()).as(maven.out() + maven.err()).isZero();
            return maven.out();
        }
    }

    /** A directory whose {@code mvn} reads the user's repository, and writes only to one that is thrown away. */
    private static Path privateMaven() throws IOException {
        Path bin = Files.createDirectories(scratch.resolve("bin"));
        String usual =
                Path.of(System.getProperty("user.home"), ".m2", "repository").toString();
        Path mvn = Files.writeString(bin.resolve("mvn"), """
                #!/bin/sh
                export MAVEN_OPTS="$MAVEN_OPTS -XX:TieredStopAtLevel=1"
                exec '%s/mvnw' -B '-Dmaven.repo.local=%s' '-Dmaven.repo.local.tail=%s,%s' "$@"
                """.formatted(
                        CHECKOUT, scratch.resolve("repository"), System.getProperty("localRepository", usual), usual));
        assertThat(mvn.toFile().setExecutable(true)).isTrue();
        return bin;
    }

    private static String[] shell(Path site, Step step) {
        return new String[] {
            "env",
            "COREWARDEN=" + CHECKOUT,
            "SITE=" + site,
            "COREWARDEN_NO_BUILD=1",
            "JAVA_HOME=" + System.getProperty("java.home"),
            "sh",
            "-ec",
            page.blocks("sh").get(List.of(Step.values()).indexOf(step))
        };
    }

    private static String asAdmin(SlurmLab lab, Step step) {
        List<String> words = new ArrayList<>(List.of("env", "--chdir=" + project));
        words.addAll(List.of(shell(lab.directory(), step)));
        return lab.admin(words.toArray(String[]::new));
    }

    @Test
    void itsTestPassesWithAKitThatBringsNoLibraryAlong() throws IOException {
        assertThat(built).contains("Tests run: 1, Failures: 0, Errors: 0, Skipped: 0");

        assertThat(installedJars()).hasSize(2);
        try (JarFile jar = new JarFile(installedJars().get(1).toFile())) {
            assertThat(jar.stream().map(JarEntry::getName).filter(name -> name.endsWith(".class")))
                    .isNotEmpty()
                    .filteredOn(name -> !name.startsWith("io/corewarden/") || name.matches(".*/(quarkus|kafka)/.*"))
                    .isEmpty();
        }
    }

    /** A test framework brings libraries of its own, which could hide that the kit lacks one. */
    @Test
    void theKitRunsARuleWithNothingButTheApiBesideIt() throws Exception {
        Path source = Files.writeString(scratch.resolve("Bare.java"), """
                import io.corewarden.testkit.*;

                public class Bare {
                    public static void main(String[] arguments) {
                        TestCluster cluster = TestCluster.configured(arguments[0]).withNode("node01", 4).start();
                        cluster.submit(JobSpec.job("bob").usesCpus(0.5));
                        cluster.advance(java.time.Duration.ofMinutes(2));
                        System.out.println(cluster.decisions());
                    }
                }
                """);
        String classPath = installedJars().stream().map(Path::toString).collect(Collectors.joining(":"));
        String rule = "rules: {idle: {when: job.used < 1, message: 'It uses ${job.used}.'}}";

        try (Program bare = new Program(
                "bare-kit", new ProcessBuilder(SlurmSite.java(), "-cp", classPath, source.toString(), rule))) {
            assertThat(bare.succeeds().out()).contains("idle: notify job 1 of bob on node01 (It uses 0.5.)");
        }
    }

    private static List<Path> installedJars() throws IOException {
        try (Stream<Path> installed = Files.walk(scratch.resolve("repository/io/corewarden"))) {
            return installed
                    .filter(file -> file.toString().endsWith(".jar"))
                    .sorted()
                    .toList();
        }
    }

    @Test
    @NeedsSlurm
    @NeedsPrograms({"kcat", "jq"})
    void droppedIntoARunningServerItStopsARealJobAndSaysSoOnTheTopic() throws Exception {
        try (SlurmLab lab = SlurmLab.builder()
                        .hosts(1)
                        .conf("SchedulerParameters=sched_interval=1,batch_sched_delay=0")
                        .up();
                Program server = startServer(lab)) {
            lab.admin("scontrol", "create", "PartitionName=debug", "Nodes=ALL");
            server.awaitText("The engine is judging");

            asAdmin(lab, Step.DROP_IN);
            Files.writeString(configuration(lab), page.blocks("yml").get(0), StandardOpenOption.APPEND);
            assertThat(asAdmin(lab, Step.CHECK_CONFIG)).containsPattern("debug-queue +enforce");
            assertThat(lab.run(SlurmLab.HEAD, "alice", shell(lab.directory(), Step.SUBMIT))
                            .output())
                    .contains("Submitted batch job 2");

            lab.awaitState("2", "CANCELLED");
            assertThat(lab.stateOf("1")).isEqualTo("RUNNING");
            eventually()
                    .untilAsserted(() -> assertThat(lab.home("alice").resolve("slurm-2.out"))
                            .content()
                            .containsSubsequence("Job 2 is over your limit of 1 in 'debug'.", "CANCELLED"));
            assertThat(asAdmin(lab, Step.READ_THE_TOPIC))
                    .endsWith(page.blocks("json").get(0).strip());
        }
    }

    private static Path configuration(SlurmLab lab) {
        return lab.directory().resolve("corewarden.yaml");
    }

    private static Program startServer(SlurmLab lab) throws IOException {
        Files.writeString(
                configuration(lab), "scheduler: slurm\ndata-dir: corewarden\nexecutor: {poll-interval: 1s}\n");
        List<String> command = Program.corewarden("server", "--config=" + configuration(lab));
        return new Program("server", lab.command(SlurmLab.HEAD, "root", command.toArray(String[]::new)));
    }
}
