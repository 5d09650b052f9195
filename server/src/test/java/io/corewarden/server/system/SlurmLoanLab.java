package io.corewarden.server.system;

import io.corewarden.bus.state.JobState;
import io.corewarden.testing.SlurmLab;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Slurm for the loan scenario. It needs no setup. */
record SlurmLoanLab(SlurmLab slurm) implements LoanScenarioLab {

    private static final Map<String, JobState> STATES =
            Map.of("PENDING", JobState.QUEUED, "RUNNING", JobState.RUNNING, "SUSPENDED", JobState.SUSPENDED);

    static SlurmLoanLab up(int hosts, int cpusPerHost) throws IOException {
        return new SlurmLoanLab(SlurmLab.builder()
                .hosts(hosts)
                .cpusPerHost(cpusPerHost)
                .conf("SchedulerParameters=bf_interval=1,sched_interval=1,batch_sched_delay=0", "DefMemPerCPU=50")
                .up());
    }

    @Override
    public Path directory() {
        return slurm.directory();
    }

    @Override
    public List<String> hosts() {
        return slurm.admin("sinfo", "--noheader", "--Node", "--format=%N")
                .lines()
                .toList();
    }

    @Override
    public ProcessBuilder command(String host, String... argv) {
        return slurm.command(host, "root", argv);
    }

    @Override
    public String submit(String user, int cpus, @Nullable String host) {
        List<String> options = new ArrayList<>(List.of("--cpus-per-task=" + cpus));
        if (host != null) {
            options.add("--nodelist=" + host);
        }
        return slurm.sbatch(user, "sleep 3600", options.toArray(String[]::new));
    }

    @Override
    public Map<String, JobState> states() {
        return slurm.admin("squeue", "--noheader", "--format=%i %T")
                .lines()
                .map(line -> line.split(" ", 2))
                .collect(Collectors.toMap(words -> words[0], words -> STATES.getOrDefault(words[1], JobState.OTHER)));
    }

    @Override
    public void cancel(String job) {
        slurm.admin("scancel", job);
    }

    @Override
    public String configuration() {
        String settings = slurm.admin("scontrol", "show", "config")
                .replaceAll("(?m)^(Configuration data as of|NEXT_JOB_ID).*$", "");
        return String.join(
                "\n",
                settings,
                slurm.admin("scontrol", "show", "partitions"),
                slurm.admin("scontrol", "show", "reservations"));
    }

    @Override
    public List<String> traces() {
        Stream<String> marks = slurm.admin(
                        "squeue",
                        "--noheader",
                        "--states=PENDING,RUNNING,SUSPENDED",
                        "--Format=JobID,Reservation:80,admin_comment:300")
                .lines()
                .filter(line -> line.contains("corewarden"));
        return Stream.concat(slurm.reservations().stream(), marks).toList();
    }

    @Override
    public String yaml(Path binDirectory) {
        return "scheduler: slurm\nexecutor: {poll-interval: 1s, slurm: {bin-dir: '" + binDirectory + "'}}\n";
    }

    @Override
    public Path binDirectory() {
        return Path.of("/usr/bin");
    }

    @Override
    public Map<String, String> changingArguments() {
        return Map.of(
                "scontrol",
                "^(create|update|delete|suspend|resume|release) ",
                "scancel",
                ".",
                "squeue",
                "^$",
                "sinfo",
                "^$");
    }

    @Override
    public void close() throws IOException {
        slurm.close();
    }
}
