package io.corewarden.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real launcher, in a checkout whose Maven, Java and agent only say how they were called. */
class LauncherTest {

    private static final String JAR = "server/target/quarkus-app/quarkus-run.jar";

    private record Result(int exit, List<String> out, String err) {}

    private final Map<String, String> environment = new HashMap<>();

    @TempDir
    Path directory;

    private Path checkout;

    @BeforeEach
    void layOut() throws IOException {
        checkout = directory.toRealPath().resolve("my checkout");
        Path launcher = Path.of(System.getProperty("corewarden.root"), "corewarden");
        executable(checkout.resolve("corewarden"), Files.readString(launcher));
        executable(checkout.resolve("agent"), "#!/bin/sh\nprintf '%s\\n' agent \"$@\"\n");
        // Like a build with nothing to do, it leaves the artifacts that exist alone.
        executable(checkout.resolve("mvnw"), """
                #!/bin/sh
                echo "mvnw $*"
                mkdir -p server/target/quarkus-app node-agent/target
                [ -f %s ] || { touch %<s; cp agent node-agent/target/corewarden-agent; }
                """.formatted(JAR));
        Files.createFile(checkout.resolve("pom.xml"));
        Files.createDirectories(checkout.resolve("bus/src/main"));
        Files.createSymbolicLink(directory.resolve("link"), Path.of("my checkout/corewarden"));
        useJava("17.0.15");
    }

    private void useJava(String version) throws IOException {
        executable(directory.resolve("my jdk/bin/java"), """
                #!/bin/sh
                case "$*" in *' -version') echo 'openjdk version "%s" 2025-04-15' >&2 ;; *) printf '%%s\\n' "$@" ;; esac
                """.formatted(version));
        environment.put("JAVA_HOME", directory.resolve("my jdk").toString());
    }

    private static void executable(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }

    private Result run(String... args) throws Exception {
        List<String> command = new ArrayList<>(List.of(directory.resolve("link").toString()));
        command.addAll(List.of(args));
        Path err = directory.resolve("err");
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(err.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("COREWARDEN_"));
        builder.environment().putAll(environment);
        Process process = builder.start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Result(process.waitFor(), out.lines().toList(), Files.readString(err));
    }

    @Test
    void itBuildsToStandardErrorOnceAndPassesArgumentsOnWhole() throws Exception {
        Result first = run("check-config", "a b", "*");

        assertThat(first.err())
                .contains("building", "mvnw -q -B -Dquick -Dmaven.test.skip=true -pl server -am package");
        assertThat(first.out())
                .startsWith("-Xms64m")
                .contains("-Dcorewarden.agent=" + checkout.resolve("node-agent/target/corewarden-agent"))
                .endsWith("-jar", checkout.resolve(JAR).toString(), "check-config", "a b", "*");
        assertThat(run("agent", "--json", "a b")).isEqualTo(new Result(0, List.of("agent", "--json", "a b"), ""));
    }

    @Test
    void aNewerSourceLeadsToOneBuildEvenIfThatChangesNothing() throws Exception {
        run();
        Files.setLastModifiedTime(
                checkout.resolve(JAR), FileTime.from(Instant.now().minusSeconds(60)));

        environment.put("COREWARDEN_NO_BUILD", "1");
        assertThat(run().err()).isEmpty();
        environment.remove("COREWARDEN_NO_BUILD");
        assertThat(run().err()).contains("building");
        assertThat(run().err()).isEmpty();
    }

    @Test
    void aFailedBuildRunsNothing() throws Exception {
        executable(checkout.resolve("mvnw"), "#!/bin/sh\nexit 1\n");

        Result result = run();

        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.err()).contains("the build failed");
        assertThat(result.out()).isEmpty();
    }

    @Test
    void theJvmGetsOnlyOptionsThatItAccepts() throws Exception {
        assertThat(run().out()).contains("-XX:+UseSerialGC").noneMatch(option -> option.contains("unsafe"));

        useJava("25");
        environment.put("COREWARDEN_JAVA_OPTS", "-Xmx512m -XX:+UseG1GC");

        assertThat(run().out())
                .containsSubsequence("-Xmx256m", "--sun-misc-unsafe-memory-access=allow", "-Xmx512m", "-XX:+UseG1GC")
                .doesNotContain("-XX:+UseSerialGC");
    }

    @Test
    void aHeapOfGigabytesBringsTheCollectorAndTheCompilerForIt() throws Exception {
        for (String heap : List.of("1g", "16G", "1536m")) {
            environment.put("COREWARDEN_JAVA_OPTS", "-Xmx512m -Xmx" + heap);

            assertThat(run().out())
                    .contains("-Xms" + heap, "-XX:+UseG1GC", "-XX:+ExitOnOutOfMemoryError")
                    .doesNotContain("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1");
        }

        environment.put("COREWARDEN_JAVA_OPTS", "-Xmx2g -XX:+UseParallelGC");
        assertThat(run().out()).noneMatch(option -> option.contains("G1"));

        environment.put("COREWARDEN_JAVA_OPTS", "-Xmx2g -Xmx768m");
        assertThat(run().out()).contains("-Xms64m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1");
    }

    @Test
    void inAPackageItBuildsNothingAndPrefersTheRuntimeThatCameWithIt() throws Exception {
        Files.delete(checkout.resolve("pom.xml"));
        executable(checkout.resolve("server/quarkus-run.jar"), "");
        executable(checkout.resolve("runtime/bin/java"), "#!/bin/sh\nprintf '%s\\n' own \"$@\"\n");
        Files.writeString(checkout.resolve("runtime/release"), "JAVA_VERSION=\"25.0.1\"\n");
        Files.move(checkout.resolve("agent"), checkout.resolve("corewarden-agent"));

        Result result = run("status");

        assertThat(result.err()).isEmpty();
        assertThat(result.out())
                .startsWith("own")
                .contains("--sun-misc-unsafe-memory-access=allow")
                .endsWith("-jar", checkout.resolve("server/quarkus-run.jar").toString(), "status");
        assertThat(run("agent").out()).containsExactly("agent");
    }

    @Test
    void anOldOrMissingJavaIsExplained() throws Exception {
        useJava("1.8.0_402");
        assertThat(run().err()).contains("is Java 8, which is too old");

        environment.put("JAVA_HOME", directory.toString());
        assertThat(run().err()).contains("has no bin/java");
    }
}
