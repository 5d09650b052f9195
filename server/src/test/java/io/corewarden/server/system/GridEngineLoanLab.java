package io.corewarden.server.system;

import io.corewarden.bus.state.JobState;
import io.corewarden.executor.command.ChildProcesses;
import io.corewarden.executor.gridengine.GridEngineSettings;
import io.corewarden.executor.gridengine.Setup;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.testing.GridEngineLab;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Grid Engine for the loan scenario, with the one-time setup made. */
record GridEngineLoanLab(GridEngineLab cell) implements LoanScenarioLab {

    private static final Map<String, JobState> STATES =
            Map.of("qw", JobState.QUEUED, "r", JobState.RUNNING, "s", JobState.SUSPENDED);

    static GridEngineLoanLab up(int hosts, int slotsPerHost) throws IOException, SchedulerException {
        GridEngineLab cell = GridEngineLab.up(hosts, slotsPerHost);
        new Setup(
                        new ChildProcesses(Program.PATIENCE),
                        new GridEngineSettings(cell.binDirectory(), null, null),
                        Map.of())
                .make();
        return new GridEngineLoanLab(cell);
    }

    @Override
    public Path directory() {
        return cell.directory();
    }

    @Override
    public List<String> hosts() {
        return cell.admin("qconf", "-sel").lines().toList();
    }

    /** The executor that is to be killed finds its commands on the PATH, so the tripwire comes first there. */
    @Override
    public ProcessBuilder command(String host, String... argv) {
        String path = "PATH=" + directory().resolve("tripwire") + ":/usr/sbin:/usr/bin:/sbin:/bin";
        return cell.command(
                host,
                "root",
                Stream.concat(Stream.of("env", path), Stream.of(argv)).toArray(String[]::new));
    }

    @Override
    public String submit(String user, int cpus, @Nullable String host) {
        List<String> options = new ArrayList<>();
        if (cpus > 1) {
            options.addAll(List.of("-pe", "smp", "" + cpus));
        }
        if (host != null) {
            options.addAll(List.of("-q", "all.q@" + host));
        }
        return cell.qsub(user, "exec sleep 3600", options.toArray(String[]::new));
    }

    @Override
    public Map<String, JobState> states() {
        Map<String, JobState> states = new HashMap<>();
        cell.states().forEach((job, letters) -> states.put(job, STATES.getOrDefault(letters, JobState.OTHER)));
        return states;
    }

    /** By force, since a job that is deleted as it starts can otherwise linger for a minute. */
    @Override
    public void cancel(String job) {
        cell.run(HEAD, "root", "qdel", "-f", job);
    }

    @Override
    public String configuration() {
        return cell.configuration();
    }

    @Override
    public List<String> traces() {
        return cell.admin("sh", "-c", "qhost -F; qstat -u '*' -r; qconf -srqs; true")
                .lines()
                .filter(line -> line.contains("corewarden"))
                .toList();
    }

    @Override
    public String yaml(Path binDirectory) {
        return "scheduler: gridengine\nexecutor: {poll-interval: 1s, gridengine: {bin-dir: '" + binDirectory + "'}}\n";
    }

    @Override
    public Path binDirectory() {
        return Path.of("/usr/lib/gridengine");
    }

    @Override
    public Map<String, String> changingArguments() {
        Map<String, String> patterns = new HashMap<>(
                Map.of("qconf", "^-(.attr|purge|Mrqs|tsm)", "qalter", "^-[lh] ", "qmod", ".", "qdel", "."));
        List.of("qstat", "qhost", "qquota", "qselect").forEach(reader -> patterns.put(reader, "^$"));
        return patterns;
    }

    @Override
    public void close() throws IOException {
        cell.close();
    }
}
