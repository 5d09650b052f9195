package io.corewarden.testing;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A real Slurm cluster. Its logs are in {@code log} under its directory. */
public final class SlurmLab extends Lab {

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
            return new SlurmLab(this);
        }
    }

    private SlurmLab(Builder plan) throws IOException {
        super(
                "slurm-lab",
                plan.hosts,
                plan.cpus,
                Map.of("SLURM_LAB_CONF", String.join("\n", plan.conf), "SLURM_LAB_CGROUP", plan.cgroups ? "1" : ""));
    }

    public static Builder builder() {
        return new Builder();
    }

    /** A command as root that sees a host's processes, and reaches what listens on this machine's loopback. */
    public ProcessBuilder commandOnOuterNetwork(String host, List<String> argv) {
        ProcessBuilder builder = command(host, "root", "--net", "outer");
        builder.command().addAll(argv);
        return builder;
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
}
