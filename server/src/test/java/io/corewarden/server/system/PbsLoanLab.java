package io.corewarden.server.system;

import io.corewarden.bus.state.JobState;
import io.corewarden.testing.PbsLab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** OpenPBS for the loan scenario. Every command that Corewarden runs there has an operator's rights and no more. */
record PbsLoanLab(PbsLab cluster) implements LoanScenarioLab {
    private static final Map<String, JobState> STATES = Map.of(
            "Q10", JobState.QUEUED, "R42", JobState.RUNNING, "S43", JobState.SUSPENDED, "S45", JobState.SUSPENDED);
    private static final List<String> CHANGING =
            List.of("qmgr", "qsig", "qrun", "qrerun", "qdel", "qhold", "qrls", "qalter", "qmsg");
    private static final List<String> READING = List.of("qstat", "pbsnodes");
    private static final String AS_OPERATOR = """
            #!/bin/sh
            exec setpriv --reuid %1$s --regid %1$s --clear-groups '%2$s' "$@"
            """;

    static PbsLoanLab up(int hosts, int cpusPerHost) throws IOException {
        PbsLoanLab lab = new PbsLoanLab(PbsLab.up(hosts, cpusPerHost));
        Files.createDirectories(lab.binDirectory());
        for (String command : lab.changingArguments().keySet()) {
            Path wrapper = Files.writeString(
                    lab.binDirectory().resolve(command),
                    AS_OPERATOR.formatted(PbsLab.OPERATOR, Path.of(System.getenv("PBS_EXEC"), "bin", command)));
            Files.setPosixFilePermissions(wrapper, PosixFilePermissions.fromString("rwxr-xr-x"));
        }
        return lab;
    }

    @Override
    public Path directory() {
        return cluster.directory();
    }

    @Override
    public List<String> hosts() {
        return cluster.admin("sh", "-c", "pbsnodes -a | grep '^[^ ]'").lines().toList();
    }

    @Override
    public ProcessBuilder command(String host, String... argv) {
        return cluster.command(host, "root", argv);
    }

    @Override
    public String submit(String user, int cpus, @Nullable String host) {
        return cluster.qsub(
                user, "exec sleep 3600", "-l", "select=1:ncpus=" + cpus + (host == null ? "" : ":host=" + host));
    }

    @Override
    public Map<String, JobState> states() {
        Map<String, JobState> states = new HashMap<>();
        cluster.states().forEach((job, state) -> states.put(job, STATES.getOrDefault(state, JobState.OTHER)));
        return states;
    }

    /** A suspended job takes force, or it lingers for half a minute. */
    @Override
    public void cancel(String job) {
        boolean suspended = states().get(job) == JobState.SUSPENDED;
        cluster.run(HEAD, "root", "sh", "-c", "qdel " + (suspended ? "-W force" : "") + " \"$0\"", job);
    }

    @Override
    public String configuration() {
        return cluster.configuration();
    }

    @Override
    public List<String> traces() {
        return cluster.admin("sh", "-c", "pbsnodes -av; qstat -Bf -w")
                .lines()
                .filter(line -> line.matches(".*(corewarden|offline|max_running).*"))
                .toList();
    }

    @Override
    public String yaml(Path binDirectory) {
        return "scheduler: pbs\nexecutor: {poll-interval: 1s, pbs: {bin-dir: '" + binDirectory + "'}}\n";
    }

    @Override
    public Path binDirectory() {
        return directory().resolve("as-operator");
    }

    @Override
    public Map<String, String> changingArguments() {
        Map<String, String> patterns = new HashMap<>();
        CHANGING.forEach(command -> patterns.put(command, "."));
        READING.forEach(command -> patterns.put(command, "^$"));
        return patterns;
    }

    @Override
    public void close() throws IOException {
        cluster.close();
    }
}
