package io.corewarden.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * A real Slurm cluster in private namespaces: {@code head}, and {@code node01} onwards. The accounts alice, bob
 * and carol exist only inside it. It ends, with every process in it, when closed or when this JVM dies.
 */
public final class SlurmLab implements AutoCloseable {

    public static final String HEAD = "head";

    private static final Duration PATIENCE = Duration.ofMinutes(2);

    /** How a command ended, with both of its streams in one text. */
    public record Result(int exitCode, String output) {}

    /** What to start. */
    public static final class Builder {
        private final List<String> conf = new ArrayList<>();
        private int hosts = 2;
        private int cpus = 2;
        private boolean cgroups;

        private Builder() {}

        public Builder hosts(int hosts) {
            this.hosts = hosts;
            return this;
        }

        public Builder cpusPerHost(int cpus) {
            this.cpus = cpus;
            return this;
        }

        /** Lines for slurm.conf. Each replaces the lab's own line with the same key. */
        public Builder conf(String... lines) {
            conf.addAll(List.of(lines));
            return this;
        }

        /** Tracks and confines jobs with cgroup v1, which the machine must have, instead of by ancestry and affinity. */
        public Builder cgroups(boolean cgroups) {
            this.cgroups = cgroups;
            return this;
        }

        /** Returns once every node is idle. */
        public SlurmLab up() throws IOException {
            Path directory = Files.createTempDirectory(Path.of("/tmp"), "slurm-lab-");
            // In a session of its own, the keeper outlives a Ctrl-C long enough to clean up.
            ProcessBuilder keep = new ProcessBuilder(
                    "setsid", "--wait", script(), "keep", directory.toString(), "" + hosts, "" + cpus);
            keep.environment().put("SLURM_LAB_CONF", String.join("\n", conf));
            keep.environment().put("SLURM_LAB_CGROUP", cgroups ? "1" : "");
            Process keeper = keep.redirectErrorStream(true).start();
            BufferedReader lines = keeper.inputReader(UTF_8);
            StringBuilder said = new StringBuilder();
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (line.startsWith("up:")) {
                    return new SlurmLab(directory, keeper);
                }
                said.append('\n').append(line);
            }
            throw new IOException("The Slurm lab did not start:" + said);
        }
    }

    private final Path directory;
    private final Process keeper;

    private SlurmLab(Path directory, Process keeper) {
        this.directory = directory;
        this.keeper = keeper;
    }

    public static Builder builder() {
        return new Builder();
    }

    /** The same path inside and outside. Slurm's logs are in its {@code log}. */
    public Path directory() {
        return directory;
    }

    /** Where a user's commands start, and so where {@code slurm-JOB.out} appears. */
    public Path home(String user) {
        return directory.resolve("home").resolve(user);
    }

    /** Holds squeue, sinfo, scontrol and scancel that reach this lab from outside it. */
    public Path binDirectory() {
        return directory.resolve("bin");
    }

    /**
     * A command on one of the lab's hosts, with a clean environment: put {@code env NAME=value} first to add to it.
     * The process that this starts is only an ancestor of the command, so signal its descendants.
     */
    public ProcessBuilder command(String host, String user, String... argv) {
        List<String> words =
                new ArrayList<>(List.of(script(), "run", directory.toString(), "--host", host, "--user", user));
        words.addAll(List.of(argv));
        return new ProcessBuilder(words);
    }

    /** Runs a command to its end. */
    public Result run(String host, String user, String... argv) {
        try {
            Path output = Files.createTempFile(directory, "output-", ".txt");
            Process process = command(host, user, argv)
                    .redirectErrorStream(true)
                    .redirectOutput(output.toFile())
                    .start();
            process.getOutputStream().close();
            awaitExit(process, String.join(" ", argv));
            String said = new String(Files.readAllBytes(output), UTF_8);
            Files.delete(output);
            return new Result(process.exitValue(), said);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs a command that must succeed, as root on the head node, and gives its stripped output. */
    public String admin(String... argv) {
        return outputOf("root", argv);
    }

    /** Submits a line of shell as a batch job, and gives the job's id. */
    public String sbatch(String user, String script, String... options) {
        List<String> words = new ArrayList<>(List.of("sbatch", "--parsable", "--wrap", script));
        words.addAll(List.of(options));
        return outputOf(user, words.toArray(String[]::new));
    }

    /** Slurm's word for a job's state, such as {@code RUNNING}; also for a job that has lately ended. */
    public String stateOf(String job) {
        return admin("squeue", "--noheader", "--states=all", "--jobs=" + job, "--format=%T");
    }

    public void awaitState(String job, String state) {
        await("job " + job + " is " + state).atMost(PATIENCE).until(() -> stateOf(job), state::equals);
    }

    /** The names of all reservations. */
    public List<String> reservations() {
        return admin("scontrol", "--oneliner", "show", "reservations")
                .lines()
                .filter(line -> line.startsWith("ReservationName="))
                .map(line -> line.substring(line.indexOf('=') + 1, line.indexOf(' ')))
                .toList();
    }

    public void stopController() {
        admin("sh", "-c", "pid=$(cat /run/slurmctld.pid); kill $pid; tail -s 0.1 --pid=$pid -f /dev/null");
    }

    public void startController() {
        admin("slurmctld");
        await("slurmctld answers")
                .atMost(PATIENCE)
                .until(() -> run(HEAD, "root", "sinfo").exitCode() == 0);
    }

    @Override
    public void close() throws IOException {
        keeper.getOutputStream().close();
        awaitExit(keeper, "taking the lab down");
        if (keeper.exitValue() != 0) {
            throw new IOException("The Slurm lab is still there; try " + script() + " down " + directory);
        }
    }

    private String outputOf(String user, String... argv) {
        Result result = run(HEAD, user, argv);
        if (result.exitCode() != 0) {
            throw new IllegalStateException(String.join(" ", argv) + " failed: " + result);
        }
        return result.output().strip();
    }

    private static void awaitExit(Process process, String what) throws IOException {
        try {
            if (!process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
                throw new IOException(what + " did not end in " + PATIENCE);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException(what + " was interrupted", e);
        }
    }

    private static String script() {
        return Path.of(System.getProperty("corewarden.root", ".."), "test-support", "labs", "slurm-lab")
                .toAbsolutePath()
                .toString();
    }
}
