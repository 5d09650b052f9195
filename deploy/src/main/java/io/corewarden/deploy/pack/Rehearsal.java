package io.corewarden.deploy.pack;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corewarden.server.config.Endpoint;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;

/**
 * Runs the staged server and agents once, on loopback with TLS and no scheduler, and has Java archive the classes that
 * they load. So a runtime that lacks a module fails the build, and not a site.
 */
final class Rehearsal implements AutoCloseable {

    /** The launchers open their directory as descriptor 9, which gives its jars one path wherever they are. */
    private static final String HOME = "/proc/self/fd/9/";

    private static final Duration PATIENCE = Duration.ofMinutes(5);
    private static final Pattern READY = Pattern.compile("(?m)^jvm_");
    private static final Pattern SENDING = Pattern.compile("(?m)^corewarden_agent_samples_sent_total ([2-9]|\\d\\d)");

    private record Actor(Process process, Path archive, Path log) {}

    private final Path work;
    private final String options;
    private final List<Process> started = new ArrayList<>();

    private Rehearsal(Path work) throws IOException {
        this.work = Files.createDirectories(work);
        // The broker uses TLS only under a name that does not look like loopback.
        Files.writeString(
                work.resolve("hosts"),
                "127.0.0.1 localhost rehearsal "
                        + Files.readString(Path.of("/proc/sys/kernel/hostname")).strip() + "\n");
        this.options = "-Djdk.net.hosts.file=hosts";
    }

    static void archiveClasses(Path server, Path agent, Path work) throws IOException {
        try (Rehearsal rehearsal = new Rehearsal(work)) {
            rehearsal.play(server, agent);
        }
    }

    private void play(Path serverHome, Path agentHome) throws IOException {
        int bus = Endpoint.freeOnLoopback().port();
        Endpoint http = Endpoint.freeOnLoopback();
        Files.writeString(work.resolve("corewarden.yaml"), """
                scheduler: slurm
                executor: {slurm: {bin-dir: none}}
                data-dir: data
                bus: {listen: "127.0.0.1:%d", advertise: rehearsal}
                http: {listen: "%s"}
                """.formatted(bus, http));
        Actor server = start(serverHome, Product.SERVER, "server");
        await(server, "http://" + http + "/q/metrics", READY);
        ProcessBuilder enroll = new ProcessBuilder(
                serverHome.resolve("corewarden").toString(), "enroll", "--out=credential", "--node=node01");
        enroll.environment().put("COREWARDEN_JAVA_OPTS", options);
        Programs.run(enroll.directory(work.toFile()));
        for (Path home : List.of(agentHome, serverHome)) {
            Endpoint metrics = Endpoint.freeOnLoopback();
            Actor agent =
                    start(home, Product.AGENT, "--credential=credential", "--interval=1s", "--metrics=" + metrics);
            await(agent, "http://" + metrics + "/metrics", SENDING);
            finish(agent, home);
        }
        finish(server, serverHome);
    }

    private Actor start(Path home, Product product, String... arguments) throws IOException {
        String archive = product.packageName + ".jsa";
        String archiving = options + " -XX:ArchiveClassesAtExit=" + archive;
        List<String> words = new ArrayList<>(List.of(
                "sh",
                "-c",
                "exec \"$@\" 9<\"$0\"",
                home.toString(),
                home.resolve(product.command).toString()));
        words.addAll(List.of(arguments));
        Path log = Files.createTempFile(work, product.packageName, ".log");
        ProcessBuilder builder = new ProcessBuilder(words).directory(work.toFile());
        builder.environment()
                .putAll(Map.of(
                        "COREWARDEN_JAVA_OPTS",
                        archiving,
                        "COREWARDEN_AGENT_OPTS",
                        archiving,
                        "COREWARDEN_SERVER_JAR",
                        HOME + "server/quarkus-run.jar",
                        "COREWARDEN_AGENT_JAR",
                        HOME + "corewarden-agent.jar"));
        Process process =
                builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        started.add(process);
        return new Actor(process, work.resolve(archive), log);
    }

    private static void await(Actor actor, String url, Pattern sign) throws IOException {
        Instant limit = Instant.now().plus(PATIENCE);
        while (!sign.matcher(fetch(url)).find()) {
            if (!actor.process().isAlive() || Instant.now().isAfter(limit)) {
                throw new IOException("A staged program does not work. See " + actor.log());
            }
            LockSupport.parkNanos(Duration.ofMillis(500).toNanos());
        }
    }

    /** Empty while nothing answers. */
    private static String fetch(String url) throws IOException {
        URLConnection connection = URI.create(url).toURL().openConnection(Proxy.NO_PROXY);
        connection.setReadTimeout((int) PATIENCE.toMillis());
        try (InputStream body = connection.getInputStream()) {
            return new String(body.readAllBytes(), UTF_8);
        } catch (IOException notYet) {
            return "";
        }
    }

    private static void finish(Actor actor, Path home) throws IOException {
        actor.process().destroy();
        Programs.await(actor.process(), PATIENCE);
        if (Files.notExists(actor.archive())) {
            throw new IOException("Java archived no classes. See " + actor.log());
        }
        Files.move(actor.archive(), home.resolve(actor.archive().getFileName()));
    }

    @Override
    public void close() {
        started.forEach(Process::destroyForcibly);
    }
}
