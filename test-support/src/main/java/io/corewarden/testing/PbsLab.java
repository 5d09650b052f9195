package io.corewarden.testing;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A real OpenPBS cluster with the queue {@code workq}, from the installation in {@code PBS_EXEC}. The commands in
 * {@link #binDirectory} run as {@link #OPERATOR}, who is no more than an operator; {@link #admin} is a manager.
 */
public final class PbsLab extends Lab {
    public static final String OPERATOR = "warden";

    private static final Duration PAUSE = Duration.ofMillis(200);

    private static final String RESTART = """
            . /etc/pbs.conf
            . "$PBS_EXEC/libexec/pbs_db_env"
            server=$(cat "$PBS_HOME/server_priv/server.lock")
            qterm -t quick
            tail --pid="$server" -f /dev/null
            pbs_server.bin
            """;

    private PbsLab(int hosts, int cpus) throws IOException {
        super("pbs-lab", hosts, cpus, Map.of());
    }

    public static PbsLab up(int hosts, int cpusPerHost) throws IOException {
        return new PbsLab(hosts, cpusPerHost);
    }

    /** What a host has at {@code /var/spool/pbs}. */
    public Path pbsHome(String host) {
        return directory().resolve("pbs").resolve(host);
    }

    /** Submits a line of shell as a batch job, and gives the job's id, such as {@code 7.head} or {@code 8[].head}. */
    public String qsub(String user, String script, String... options) {
        List<String> words = new ArrayList<>(List.of("sh", "-c", "printf '%s\\n' \"$0\" | qsub -N job \"$@\"", script));
        words.addAll(List.of(options));
        return outputOf(user, words.toArray(String[]::new));
    }

    /** Runs one directive as a manager. */
    public String qmgr(String directive) {
        return admin("qmgr", "-c", directive);
    }

    /** The state and substate of each job and subjob, such as {@code Q10}, {@code R42}, {@code S43} or {@code S45}. */
    public Map<String, String> states() {
        Map<String, String> states = new LinkedHashMap<>();
        String job = "";
        for (String line : admin("qstat", "-f", "-w", "-t").lines().toList()) {
            if (line.startsWith("Job Id: ")) {
                job = line.substring("Job Id: ".length());
            } else if (line.startsWith("    job_state = ") || line.startsWith("    substate = ")) {
                states.merge(job, line.substring(line.indexOf('=') + 2), String::concat);
            }
        }
        return states;
    }

    /** An empty state means that the job has gone. */
    public void awaitState(String job, String state) {
        await("job " + job + " is '" + state + "'")
                .atMost(PATIENCE)
                .pollDelay(Duration.ZERO)
                .pollInterval(PAUSE)
                .until(() -> states().getOrDefault(job, ""), state::equals);
    }

    /** Returns once the scheduler has been through the whole queue as it is now. */
    public void awaitScheduling() {
        String probe = qsub("carol", "true", "-l", "select=1:ncpus=1000000");
        await("the scheduler has reached the end of the queue")
                .atMost(PATIENCE)
                .pollDelay(Duration.ZERO)
                .until(() -> admin("qstat", "-f", "-w", probe).contains("    comment = "));
        admin("qdel", probe);
    }

    /** Stops the server and starts it again, while the jobs go on. */
    public void restartServer() {
        admin("bash", "-ec", RESTART);
        await("the nodes have reported")
                .atMost(PATIENCE)
                .until(
                        () -> run(HEAD, "root", "pbsnodes", "-av"),
                        nodes ->
                                nodes.exitCode() == 0 && !nodes.output().matches("(?s).*state = \\S*(down|unknown).*"));
    }

    /** Ends every job, suspended ones too, and waits until they have gone. */
    public void deleteAllJobs() {
        admin("sh", "-c", "jobs=$(qselect); [ -z \"$jobs\" ] || qdel -W force $jobs || :");
        await("no job is left").atMost(PATIENCE).pollDelay(Duration.ZERO).until(() -> states().isEmpty());
    }

    /** The server, the queues and the vnodes, without anything that ticks or that running jobs change. */
    public String configuration() {
        return admin(
                "sh",
                "-c",
                "qmgr -c 'print server'; pbsnodes -av | grep -E '^[^ ]|comment|offline|max_|resources_available'"
                        + " | sed 's/state = .*/offline/'");
    }
}
