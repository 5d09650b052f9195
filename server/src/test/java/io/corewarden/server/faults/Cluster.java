package io.corewarden.server.faults;

import static io.corewarden.server.faults.Patiently.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.testing.SlurmLab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Slurm with two hosts of two CPUs. Alice, far over her share, fills the first and has one more job queued for it, which
 * would take any CPU that a loan let slip. Bob's jobs run on the second. Carol borrows.
 */
final class Cluster implements AutoCloseable {

    static final String MEASURED_HOST = "node02";

    private static final String SLEEP = "exec sleep 7200";
    private static final String WRAPPER = """
            #!/bin/sh
            command="${0##*/} $*"
            [ ! -e '%2$s/before' ] || . '%2$s/before'
            '%1$s' "$@"
            status=$?
            [ ! -e '%2$s/after' ] || . '%2$s/after'
            exit $status
            """;

    final SlurmLab lab = SlurmLab.builder()
            .conf("SchedulerParameters=bf_interval=1,sched_interval=1,batch_sched_delay=0", "DefMemPerCPU=50")
            .up();

    private final Path commands = Files.createDirectory(lab.directory().resolve("commands"));
    private final List<String> victims = List.of(submitAlices(), submitAlices());
    private final String queued = submitAlices();
    private final List<String> guests = new ArrayList<>();

    Cluster() throws IOException {
        for (String command : List.of("squeue", "sinfo", "scontrol", "scancel")) {
            Files.setPosixFilePermissions(
                    Files.writeString(
                            commands.resolve(command),
                            WRAPPER.formatted(lab.binDirectory().resolve(command), commands)),
                    PosixFilePermissions.fromString("rwxr-xr-x"));
        }
    }

    /** The scheduler's commands as the executor gets them, with the traps below. */
    Path commands() {
        return commands;
    }

    /** Kills the executor once, as soon as a command that begins so has taken effect. */
    void killExecutorAfter(String command) throws IOException {
        trap("after", command, "rm '" + commands.resolve("after") + "'; kill -9 $PPID");
    }

    /** Freezes the controller once, just as a command that begins so is about to reach it. */
    void hangBefore(String command) throws IOException {
        String freeze = lab.command(SlurmLab.HEAD, "root", signalController("STOP")).command().stream()
                .map(word -> "'" + word + "'")
                .collect(Collectors.joining(" "));
        trap("before", command, "rm '" + commands.resolve("before") + "'; " + freeze);
    }

    void refuse(String command) throws IOException {
        trap("before", command, "echo 'Access/permission denied' >&2; exit 1");
    }

    /** Removes the traps, and wakes the controller. */
    void mend() throws IOException {
        Files.deleteIfExists(commands.resolve("before"));
        Files.deleteIfExists(commands.resolve("after"));
        lab.admin(signalController("CONT"));
    }

    String submitBorrower() {
        return guest(lab.sbatch("carol", SLEEP, "--cpus-per-task=2"));
    }

    /** A job of bob's that sleeps. Its name tells the site's rules what to do with it. */
    String submitBobs(String name) {
        return submitBobs(name, SLEEP);
    }

    String submitBobs(String name, String script) {
        return guest(lab.sbatch("bob", script, "--job-name=" + name, "--nodelist=" + MEASURED_HOST));
    }

    void awaitState(String job, String state) {
        await("job " + job + " is " + state).until(() -> lab.stateOf(job), state::equals);
    }

    void cancel(String job) {
        lab.admin("scancel", job);
    }

    void cancelGuests() {
        guests.forEach(this::cancel);
        await("only alice's jobs are left")
                .until(() -> states().keySet().stream().noneMatch(guests::contains));
        guests.clear();
    }

    /** The notices in the output of a job of bob's. */
    List<String> noticesTo(String job) throws IOException {
        Path output = lab.home("bob").resolve("slurm-" + job + ".out");
        return Files.notExists(output)
                ? List.of()
                : Files.readAllLines(output).stream()
                        .filter(line -> line.contains("Corewarden:"))
                        .toList();
    }

    void assertLentTo(String borrower) {
        Map<String, String> states = states();
        assertThat(states).containsEntry(borrower, "RUNNING").containsEntry(queued, "PENDING");
        victims.forEach(victim -> assertThat(states).containsEntry(victim, "SUSPENDED"));
    }

    /** Promise 3. The victims have their CPUs back, and no job is suspended or marked, and no node fenced. */
    void awaitNothingSuspendedOrFenced() {
        await("nothing is suspended or fenced").untilAsserted(() -> {
            Map<String, String> states = states();
            victims.forEach(victim -> assertThat(states).containsEntry(victim, "RUNNING"));
            assertThat(states).containsEntry(queued, "PENDING").doesNotContainValue("SUSPENDED");
            assertThat(lab.reservations()).isEmpty();
            assertThat(lab.admin("squeue", "--noheader", "--Format=Reservation:80,admin_comment:300"))
                    .doesNotContain("corewarden");
        });
    }

    @Override
    public void close() throws IOException {
        lab.close();
    }

    private Map<String, String> states() {
        return lab.admin("squeue", "--noheader", "--format=%i %T")
                .lines()
                .map(line -> line.split(" ", 2))
                .collect(Collectors.toMap(words -> words[0], words -> words[1]));
    }

    private String submitAlices() {
        return lab.sbatch("alice", SLEEP, "--nodelist=node01");
    }

    private String guest(String job) {
        guests.add(job);
        return job;
    }

    private void trap(String when, String command, String script) throws IOException {
        Path draft = Files.writeString(
                commands.resolve("draft"), "case $command in '%s'*) %s ;; esac\n".formatted(command, script));
        Files.move(draft, commands.resolve(when));
    }

    private static String[] signalController(String signal) {
        return new String[] {"sh", "-c", "kill -s " + signal + " $(cat /run/slurmctld.pid)"};
    }
}
