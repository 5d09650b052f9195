package io.corewarden.server.system;

import static io.corewarden.server.system.LoanScenarioLab.HEAD;
import static io.corewarden.server.system.LocalSite.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.Topic;
import io.corewarden.bus.json.Json;
import io.corewarden.bus.usage.NodeUsage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The packaged server on a lab's head, enforcing fair share, and an enrolled agent on each host. */
final class LoanScenarioSite implements AutoCloseable {

    static final Duration WAIT = Duration.ofSeconds(3);

    private static final String YAML = """
            data-dir: corewarden
            bus: {listen: 'head:9092'}
            usage: {window: 2s, count: cores}
            policies:
              %s
            """;

    private final LoanScenarioLab lab;
    private final Path configuration;
    private final List<Program> programs = new ArrayList<>();
    private Program tail;

    /** Returns once every host has been measured. */
    LoanScenarioSite(LoanScenarioLab lab) throws Exception {
        this(lab, "fair-share: {mode: enforce, wait: %ds, min-run: 1s}".formatted(WAIT.toSeconds()));
    }

    /** With another policy, as one line of YAML. */
    LoanScenarioSite(LoanScenarioLab lab, String policy) throws Exception {
        this.lab = lab;
        configuration = Files.writeString(
                lab.directory().resolve("corewarden.yaml"), YAML.formatted(policy) + lab.yaml(lab.binDirectory()));
        boolean started = false;
        try {
            start();
            started = true;
        } finally {
            // A server that was left running would act on the next test's jobs.
            if (!started) {
                close();
            }
        }
    }

    private void start() throws Exception {
        corewarden("server", HEAD, "server", "--config=" + configuration).awaitText("The engine is judging");
        // Both come before the agents, whose start would slow the broker's answer.
        String fleet = enroll("agent");
        String reader = enroll("reader");
        for (String host : lab.hosts()) {
            corewarden("agent-" + host, host, "agent", "--credential=" + fleet, "--interval=1s");
        }
        tail = keep(new Program("tail", lab.command(HEAD, java(TopicTail.class, reader))));
        eventually()
                .untilAsserted(() -> assertThat(read(Topic.NODE_USAGE, NodeUsage.class))
                        .extracting(NodeUsage::node)
                        .containsAll(lab.hosts()));
    }

    /** The command that runs one of the tests' own classes, on as little CPU as may be. */
    static String[] java(Class<?> main, String... arguments) {
        List<String> words = new ArrayList<>(List.of(
                SlurmSite.java(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        words.addAll(List.of(arguments));
        return words.toArray(String[]::new);
    }

    <T> List<T> read(Topic topic, Class<T> type) throws Exception {
        String text = tail.out();
        List<T> records = new ArrayList<>();
        for (String line : text.substring(0, text.lastIndexOf('\n') + 1).lines().toList()) {
            if (line.startsWith(topic + " ")) {
                records.add(Json.read(line.substring(line.indexOf(' ')).getBytes(UTF_8), type));
            }
        }
        return records;
    }

    private String enroll(String role) throws Exception {
        String file = lab.directory().resolve(role + ".credential").toString();
        corewarden("enroll", HEAD, "enroll", "--config=" + configuration, "--out=" + file, "--role=" + role)
                .succeeds();
        return file;
    }

    private Program corewarden(String name, String host, String... arguments) throws IOException {
        return keep(new Program(
                name, lab.command(host, Program.corewarden(arguments).toArray(String[]::new))));
    }

    private Program keep(Program program) {
        programs.add(program);
        return program;
    }

    @Override
    public void close() {
        programs.forEach(Program::close);
    }
}
