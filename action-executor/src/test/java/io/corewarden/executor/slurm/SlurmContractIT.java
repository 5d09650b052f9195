package io.corewarden.executor.slurm;

import static org.awaitility.Awaitility.await;

import io.corewarden.executor.ExecutorSettings;
import io.corewarden.executor.check.Checkup;
import io.corewarden.executor.command.ChildProcesses;
import io.corewarden.executor.contract.SchedulerContract;
import io.corewarden.executor.contract.Testbed;
import io.corewarden.executor.saved.ListingReader;
import io.corewarden.executor.scheduler.Scheduler;
import io.corewarden.testing.NeedsSlurm;
import io.corewarden.testing.SlurmLab;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

@NeedsSlurm
class SlurmContractIT extends SchedulerContract {

    private static SlurmLab lab;

    @BeforeAll
    static void up() throws IOException {
        lab = SlurmLab.builder()
                .conf(
                        "SchedulerParameters=bf_interval=1,sched_interval=1,batch_sched_delay=0,sched_min_interval=0",
                        "MessageTimeout=5")
                .up();
    }

    @AfterAll
    static void down() throws IOException {
        lab.close();
    }

    @Override
    protected Testbed testbed(String test) {
        return new Slurm(ExecutorSettings.defaults().withSlurm(lab.binDirectory(), null));
    }

    private record Slurm(ExecutorSettings settings) implements Testbed {

        @Override
        public Scheduler connect() {
            return new SlurmScheduler(new ChildProcesses(settings.commandDeadline()), settings, System.getenv());
        }

        @Override
        public Checkup checkup() {
            return new SlurmCheckup(new ChildProcesses(settings.commandDeadline()), settings, Map.of());
        }

        @Override
        public String account() {
            return "root";
        }

        @Override
        public ListingReader reader() {
            return new SavedListings();
        }

        @Override
        public String submit(String user, List<Trait> traits) {
            String[] options = traits.stream().flatMap(Slurm::options).toArray(String[]::new);
            return lab.sbatch(user, "echo $SLURM_JOB_ID; sleep 600", options);
        }

        @Override
        public String task(String array, int index) {
            return array + "_" + index;
        }

        /** Slurm says RUNNING before the node has launched the job. */
        @Override
        public String stateOf(String job) {
            String shown = lab.admin("squeue", "-h", "--states=all", "-j", job, "-o", "%T %Q");
            return switch (shown.replaceFirst(" .*", "")) {
                case "RUNNING" -> idOnNode(job).isEmpty() ? "starting" : "running";
                case "SUSPENDED" -> "suspended";
                case "PENDING" -> shown.endsWith(" 0") ? "held" : "queued";
                case "CANCELLED" -> "gone";
                default -> shown;
            };
        }

        @Override
        public String idOnNode(String job) {
            return lab.admin("sh", "-c", "head -n1 \"$0\"/home/*/slurm-$1.out 2>&- || :", "" + lab.directory(), job);
        }

        @Override
        public void suspendAsAdmin(String job) {
            lab.admin("scontrol", "suspend", job);
        }

        @Override
        public void holdAsAdmin(String job) {
            lab.admin("scontrol", "hold", job);
        }

        @Override
        public String configuration() {
            return lab.admin(
                    "sh", "-c", "scontrol show reservations; squeue -h -O admin_comment:200 | grep corewarden || :");
        }

        /** The JSON comes last, so it is what counts. */
        @Override
        public List<String> savedListings() {
            return Stream.of(SavedListings.SQUEUE, SavedListings.SINFO, "squeue -a --json")
                    .map(command -> lab.admin("sh", "-c", command) + "\n")
                    .toList();
        }

        @Override
        public void reset() {
            lab.admin("sh", "-c", "scancel --partition=batch; scontrol update NodeName=node02 State=RESUME 2>&- || :");
            lab.reservations().forEach(name -> lab.admin("scontrol", "delete", "ReservationName=" + name));
            await().atMost(Duration.ofMinutes(1))
                    .until(() ->
                            lab.admin("sh", "-c", "squeue -h; sinfo -h -o %T").equals("idle"));
        }

        @Override
        public void stop() {
            lab.stopController();
        }

        private static Stream<String> options(Trait trait) {
            return switch (trait) {
                case TWO_CPUS -> Stream.of("-c2");
                case ON_NODE01 -> Stream.of("--nodelist=node01");
                case ON_NODE02 -> Stream.of("--nodelist=node02");
                case LATER -> Stream.of("--begin=2037-01-01");
                case HELD_BY_OWNER -> Stream.of("--hold");
                case NOT_RERUNNABLE -> Stream.of("--no-requeue");
                case HOSTILE_TEXT -> Stream.of("-J", HOSTILE, "--comment", HOSTILE, "--account", HOSTILE);
                case ARRAY -> Stream.of("--array=1-2");
            };
        }
    }
}
