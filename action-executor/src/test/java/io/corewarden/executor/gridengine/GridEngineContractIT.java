package io.corewarden.executor.gridengine;

import static org.awaitility.Awaitility.await;

import io.corewarden.executor.check.Checkup;
import io.corewarden.executor.command.ChildProcesses;
import io.corewarden.executor.contract.SchedulerContract;
import io.corewarden.executor.contract.Testbed;
import io.corewarden.executor.saved.ListingReader;
import io.corewarden.executor.scheduler.Scheduler;
import io.corewarden.testing.GridEngineLab;
import io.corewarden.testing.Lab;
import io.corewarden.testing.NeedsGridEngine;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

@NeedsGridEngine
class GridEngineContractIT extends SchedulerContract {

    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private static GridEngineLab lab;
    private static GridEngineSettings settings;

    @BeforeAll
    static void up() throws Exception {
        lab = GridEngineLab.up(2, 2);
        settings = new GridEngineSettings(lab.binDirectory(), null, null);
        new Setup(new ChildProcesses(PATIENCE), settings, Map.of()).make();
    }

    @AfterAll
    static void down() throws IOException {
        lab.close();
    }

    @Override
    protected Testbed testbed(String test) {
        return new Cell();
    }

    private static final class Cell implements Testbed {

        @Override
        public Scheduler connect() {
            return new GridEngineScheduler(new ChildProcesses(PATIENCE), settings, Map.of());
        }

        @Override
        public Checkup checkup() {
            return new GridEngineCheckup(new ChildProcesses(PATIENCE), settings, Map.of());
        }

        @Override
        public String account() {
            return "root";
        }

        @Override
        public ListingReader reader() {
            return new SavedXml();
        }

        @Override
        public String submit(String user, List<Trait> traits) {
            String script = "id=$JOB_ID.$SGE_TASK_ID; id=${id%.undefined}; echo $id >$HOME/id-$id; exec sleep 600";
            Stream<String> options = Stream.concat(
                    Stream.of("-r", traits.contains(Trait.NOT_RERUNNABLE) ? "n" : "y"),
                    traits.stream().flatMap(Cell::options));
            return lab.qsub(user, script, options.toArray(String[]::new));
        }

        @Override
        public String task(String array, int index) {
            return array + "." + index;
        }

        /** A job that is signalled as it starts can miss the signal. */
        @Override
        public String stateOf(String job) {
            String letters = lab.states().getOrDefault(job, "gone");
            return switch (letters) {
                case "r" -> idOnNode(job).isEmpty() ? "starting" : "running";
                case "s" -> "suspended";
                case "qw" -> "queued";
                case "hqw" -> "held";
                default -> letters;
            };
        }

        @Override
        public String idOnNode(String job) {
            return lab.admin("sh", "-c", "cat \"$0\"/home/*/id-$1 2>&- || :", "" + lab.directory(), job);
        }

        @Override
        public void suspendAsAdmin(String job) {
            lab.admin("qmod", "-sj", job);
        }

        @Override
        public void holdAsAdmin(String job) {
            lab.admin("qhold", "-h", "o", job);
        }

        @Override
        public String configuration() {
            return lab.configuration();
        }

        @Override
        public List<String> savedListings() {
            return List.of(lab.admin("sh", "-c", SavedXml.QSTAT), lab.admin("sh", "-c", SavedXml.QHOST));
        }

        @Override
        public void reset() {
            lab.run(Lab.HEAD, "root", "sh", "-c", "qdel -f -u '*'; qmod -e all.q");
            await().atMost(PATIENCE).until(() -> lab.states().isEmpty());
        }

        @Override
        public void stop() {
            lab.admin("qconf", "-km");
            await().atMost(PATIENCE)
                    .until(() -> lab.run(Lab.HEAD, "root", "qstat").exitCode() != 0);
        }

        private static Stream<String> options(Trait trait) {
            return switch (trait) {
                case TWO_CPUS -> Stream.of("-pe", "smp", "2");
                case ON_NODE01 -> Stream.of("-l", "h=node01");
                case ON_NODE02 -> Stream.of("-l", "h=node02");
                case LATER -> Stream.of("-a", "203701010000");
                case HELD_BY_OWNER -> Stream.of("-h");
                case NOT_RERUNNABLE -> Stream.of();
                case HOSTILE_TEXT -> Stream.of("-ac", "note=" + HOSTILE, "-v", "V=" + HOSTILE);
                case ARRAY -> Stream.of("-t", "1-2");
            };
        }
    }
}
