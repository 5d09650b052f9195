package io.corewarden.server.system;

import static io.corewarden.server.system.LocalSite.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.Topic;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.json.Json;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.testing.SlurmLab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Corewarden on a Slurm lab, set up as an admin would: the server on the head node with its broker under TLS,
 * and an enrolled agent on each node. A node's first CPU is the machine's CPU 0, which is left to the jobs.
 */
final class SlurmSite implements AutoCloseable {

    private static final List<String> NODES = List.of("node01", "node02");

    final SlurmLab lab;

    private final Path configuration;
    private final List<Program> programs = new ArrayList<>();
    private final String ownCpus;
    private Program server;
    private Program tail;

    SlurmSite(boolean cgroups) throws Exception {
        lab = SlurmLab.builder()
                .hosts(NODES.size())
                .cgroups(cgroups)
                .conf("SchedulerParameters=bf_interval=1,sched_interval=1,batch_sched_delay=0")
                .up();
        configuration = lab.directory().resolve("corewarden.yaml");
        ownCpus = taskset("-p", "-c", pid()).replaceAll("(?s).*: ", "").strip();
    }

    void start(String yaml, String... agentOptions) throws Exception {
        // Everything that the test starts from now on inherits this.
        taskset("-a", "-p", "-c", "1-" + (Runtime.getRuntime().availableProcessors() - 1), pid());
        write(yaml);
        server = corewarden("server", SlurmLab.HEAD, "server", "--config=" + configuration)
                .awaitText("The engine is judging");
        for (String node : NODES) {
            List<String> arguments =
                    new ArrayList<>(List.of("agent", "--credential=" + enroll(node, "--node=" + node)));
            arguments.addAll(List.of(agentOptions));
            corewarden("agent-" + node, node, arguments.toArray(String[]::new));
        }
        tail = keep(new Program(
                "tail",
                lab.command(
                        SlurmLab.HEAD,
                        "root",
                        java(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        TopicTail.class.getName(),
                        enroll("reader", "--role=reader"))));
        eventually()
                .untilAsserted(() -> assertThat(read(Topic.NODE_USAGE, NodeUsage.class))
                        .extracting(NodeUsage::node)
                        .containsAll(NODES));
    }

    static String java() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    private String enroll(String name, String option) throws Exception {
        String file = lab.directory().resolve(name + ".credential").toString();
        run("enroll", "--out=" + file, option);
        return file;
    }

    /** Runs a command of ours on the head node, and gives its output. */
    String run(String command, String... options) throws Exception {
        List<String> arguments = new ArrayList<>(List.of(command, "--config=" + configuration));
        arguments.addAll(List.of(options));
        return corewarden(command, SlurmLab.HEAD, arguments.toArray(String[]::new))
                .succeeds()
                .out();
    }

    private Program corewarden(String name, String host, String... arguments) throws IOException {
        return keep(new Program(
                name, lab.command(host, "root", Program.corewarden(arguments).toArray(String[]::new))));
    }

    private Program keep(Program program) {
        programs.add(program);
        return program;
    }

    private void write(String yaml) throws IOException {
        Files.writeString(configuration, "scheduler: slurm\ndata-dir: corewarden\nbus: {listen: 'head:9092'}\n" + yaml);
    }

    /** Edits the file, and waits until the running server has taken it in. */
    void reconfigure(String yaml) throws IOException {
        long before = reloads();
        write(yaml);
        eventually().until(() -> reloads() > before);
    }

    private long reloads() {
        return server.err().lines().filter(line -> line.contains("Reloaded")).count();
    }

    /** Submits a job for one CPU of node01, and waits until it runs. */
    String runJob(String user, String script, String... options) {
        List<String> all = new ArrayList<>(List.of("--ntasks=1", "--nodelist=node01"));
        all.addAll(List.of(options));
        String job = lab.sbatch(user, script, all.toArray(String[]::new));
        lab.awaitState(job, "RUNNING");
        return job;
    }

    void cancelEverything() {
        lab.admin("scancel", "--partition=batch");
        eventually().until(() -> lab.admin("squeue", "--noheader").isEmpty());
    }

    String outputOf(String user, String job) throws IOException {
        Path file = lab.home(user).resolve("slurm-" + job + ".out");
        return Files.exists(file) ? Files.readString(file) : "";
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

    List<Decision> decisionsAbout(String job) throws Exception {
        return read(Topic.DECISIONS, Decision.class).stream()
                .filter(decision -> job.equals(decision.subject().job()))
                .toList();
    }

    /** The windows in which the job was measured well enough to be judged. */
    List<NodeUsage.Run> windowsOf(String job) throws Exception {
        return read(Topic.NODE_USAGE, NodeUsage.class).stream()
                .flatMap(window -> window.runs().stream())
                .filter(run -> run.job().equals(job) && run.coverage() >= 0.8)
                .toList();
    }

    private static String pid() {
        return String.valueOf(ProcessHandle.current().pid());
    }

    private static String taskset(String... arguments) throws IOException {
        List<String> words = new ArrayList<>(List.of("taskset"));
        words.addAll(List.of(arguments));
        // Its exit code means little: it fails over any thread that ends meanwhile.
        return new String(new ProcessBuilder(words).start().getInputStream().readAllBytes(), UTF_8);
    }

    @Override
    public void close() throws IOException {
        lab.close();
        programs.forEach(Program::close);
        taskset("-a", "-p", "-c", ownCpus, pid());
    }
}
