package io.corewarden.executor.pbs;

import io.corewarden.executor.check.Checkup;
import io.corewarden.executor.command.ChildProcesses;
import io.corewarden.executor.command.Commands.Result;
import io.corewarden.executor.contract.Testbed;
import io.corewarden.executor.saved.ListingReader;
import io.corewarden.executor.scheduler.Scheduler;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.testing.Lab;
import io.corewarden.testing.PbsLab;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A real PBS, or what one answered. Every command of the adapter, the users and the admin goes through the recording.
 *
 * @param lab null when the recording is played back
 */
record PbsTestbed(Recording recording, @Nullable PbsLab lab) implements Testbed {

    private static final Pattern ONLY_READS = Pattern.compile("(qstat|id|pbsnodes -a?v|qmgr -c list)( .*)?");

    /** Of a test's recording. */
    static Path fileOf(String test) {
        return Path.of(System.getProperty("corewarden.root", ".."), "action-executor/src/test/resources")
                .resolve("io/corewarden/executor/pbs/contract")
                .resolve(test + ".txt");
    }

    @Override
    public Scheduler connect() {
        return new PbsScheduler(this::run, settings(), Map.of());
    }

    @Override
    public Checkup checkup() {
        return new PbsCheckup(this::run, settings(), Map.of());
    }

    @Override
    public String account() {
        return PbsLab.OPERATOR;
    }

    @Override
    public ListingReader reader() {
        return new PbsListings();
    }

    @Override
    public String submit(String user, List<Trait> traits) {
        String select = "-l select=1:ncpus=" + (traits.contains(Trait.TWO_CPUS) ? 2 : 1)
                + (traits.contains(Trait.ON_NODE01) ? ":host=node01" : "")
                + (traits.contains(Trait.ON_NODE02) ? ":host=node02" : "");
        String options = traits.stream().map(PbsTestbed::option).collect(Collectors.joining());
        return shell(
                        true,
                        user,
                        "echo 'echo ${PBS_JOBID%%.*} >id-$PBS_JOBID; exec sleep 600'"
                                + " | qsub -N job -o /dev/null -e /dev/null " + select + options)
                .strip();
    }

    @Override
    public String task(String array, int index) {
        return array.replace("[]", "[" + index + "]");
    }

    @Override
    public String stateOf(String job) {
        String shown = look("qstat -f -w '" + job
                        + "' 2>&- | sed -En 's/^    (job_state|substate) = //p' | tr -d '\\n'")
                .strip();
        return switch (shown) {
            case "R42" -> idOnNode(job).isEmpty() ? "starting" : "running";
            case "S43" -> "suspended";
            case "Q10", "W30" -> "queued";
            case "H20" -> "held";
            default -> shown.isEmpty() || shown.startsWith("X") ? "gone" : shown;
        };
    }

    @Override
    public String idOnNode(String job) {
        return look("cat ~alice/../*/'id-" + job + "' 2>&- || :").strip();
    }

    @Override
    public void suspendAsAdmin(String job) {
        shell(true, "root", "qsig -s suspend '" + job + "'");
    }

    @Override
    public void holdAsAdmin(String job) {
        shell(true, "root", "qhold -h o " + job);
    }

    @Override
    public String configuration() {
        return look("qmgr -c 'print server' | grep -E 'comment|scheduling';"
                + " pbsnodes -av | grep -E '^[^ ]|comment|offline|max_|available.ncpus'");
    }

    /** Folded, since the poll has already shown the wide form. */
    @Override
    public List<String> savedListings() {
        return List.of(look("qstat -f -t"), look("pbsnodes -av"));
    }

    @Override
    public void reset() {
        if (lab != null) {
            lab.deleteAllJobs();
            lab.admin("pbsnodes", "-r", "node01", "node02");
            lab.run(Lab.HEAD, "root", "qmgr", "-c", "unset node node02 comment");
        }
    }

    @Override
    public void stop() {
        shell(true, "root", "qterm -t quick; while qstat -B >/dev/null 2>&1; do sleep 0.2; done");
    }

    @Override
    public Duration pause() {
        return Duration.ofMillis(recording.isLive() ? 500 : 1);
    }

    private PbsSettings settings() {
        return new PbsSettings(lab == null ? null : lab.binDirectory(), null);
    }

    private Result run(List<String> argv, Map<String, String> environment) throws SchedulerException {
        String words = Path.of(argv.get(0)).getFileName() + " " + String.join(" ", argv.subList(1, argv.size()));
        return recording.answer(
                !ONLY_READS.matcher(words).matches(),
                words,
                () -> new ChildProcesses(Duration.ofMinutes(1)).run(argv, environment));
    }

    private String look(String script) {
        return shell(false, "root", script);
    }

    private String shell(boolean changes, String user, String script) {
        try {
            Result result = recording.answer(changes, "as " + user + ": " + script, () -> {
                Lab.Result real = lab.run(Lab.HEAD, user, "sh", "-c", script);
                return new Result(real.exitCode(), real.output(), "");
            });
            if (result.exitCode() != 0) {
                throw new AssertionError(script + " failed: " + result);
            }
            return result.out();
        } catch (SchedulerException e) {
            throw new AssertionError(e);
        }
    }

    private static String option(Trait trait) {
        return switch (trait) {
            case TWO_CPUS, ON_NODE01, ON_NODE02 -> "";
            case LATER -> " -a 203701010000";
            case HELD_BY_OWNER -> " -h";
            case NOT_RERUNNABLE -> " -r n";
            case HOSTILE_TEXT -> " -A '" + HOSTILE + "' -v 'V=" + HOSTILE + "'";
            case ARRAY -> " -J 1-2";
        };
    }
}
