package io.corewarden.executor.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import io.corewarden.bus.state.Job.Placement;
import io.corewarden.bus.state.JobState;
import io.corewarden.executor.FakeClock;
import io.corewarden.executor.command.Commands.Result;
import io.corewarden.executor.contract.Scene;
import io.corewarden.executor.contract.Scene.Truth;
import io.corewarden.executor.saved.SavedFile;
import io.corewarden.executor.saved.UnreadableListingException;
import io.corewarden.executor.scheduler.Listing;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** No text that a user controls changes any job's owner, state or CPUs. */
class SlurmForgeryTest {

    private static final Set<String> OWNERS_FIELDS = Set.of("Name", "Account");
    private static final String SAVED =
            "Name:@k3@,JobID:@k3@,Account:@k3@,UserName:@k3@,State:@k3@,NumCPUs:@k3@," + "PriorityLong:@k3@";

    @Test
    void inAPollEvenOfTheCpusOnEachNode() {
        Scene.assertUnforgeable(scene -> {
            Listing listing = new SlurmScheduler(
                            new Client(new Controller(scene)::answer, null, null, Map.of()), new FakeClock())
                    .poll();
            listing.jobs().stream()
                    .filter(job -> job.run() != null)
                    .forEach(job -> assertThat(job.run().placements())
                            .containsExactly(new Placement("n1", 1), new Placement("n2", job.cpus() - 1)));
            return listing;
        });
    }

    @Test
    void inSavedJson() {
        Scene.assertUnforgeable(scene -> saved("{\"jobs\": [" + scene.print(SlurmForgeryTest::json, ",") + "]}\n"));
    }

    /** The owner may imitate anything but the word, which the admin made up. */
    @Test
    void inASavedTableWhoseValuesEndWithAWord() {
        Scene.assertUnforgeable(scene -> saved("NAME@k3@JOBID@k3@ACCOUNT@k3@USER@k3@STATE@k3@CPUS@k3@PRIORITY@k3@\n"
                + scene.print((job, text) -> row(SAVED, job, () -> text.get().replace("k3", "k4")), "")));
    }

    /** Slurm checks a constraint, but lets it hold bars. */
    @Test
    void inASavedTableWithBars() {
        List<String> constraints = List.of("(null)", "fast|big", "1|bob|RUNNING|64|9", "[fast*2|big]&root|");
        Scene.assertUnforgeable(scene -> saved("JOBID|FEATURES|USER|STATE|CPUS|PRIORITY|\n"
                + scene.print(
                        (job, text) -> job.id() + "|" + scene.pick(constraints) + "|"
                                + row("UserName:|,State:|,NumCPUs:|,PriorityLong:|", job, text),
                        "")));
    }

    private static Listing saved(String bytes) throws UnreadableListingException {
        return new SavedListings().read(List.of(new SavedFile("jobs", Scene.decoded(bytes))));
    }

    private static String json(Truth job, Supplier<String> text) {
        return "{\"account\": %s,\n\"job_id\": %d,\n\"name\": %s,\n\"job_state\": \"%s\",\n\"priority\": %s,\n\"cpus\": %d,\n\"comment\": %s,\n\"user_name\": \"%s\"}"
                .formatted(
                        TextNode.valueOf(text.get()),
                        job.id(),
                        TextNode.valueOf(text.get()),
                        value("State", job),
                        value("PriorityLong", job),
                        job.cpus(),
                        TextNode.valueOf(text.get()),
                        job.user());
    }

    private static String row(String format, Truth job, Supplier<String> text) {
        return Stream.of(format.split(","))
                .map(column -> column.split(":", 2))
                .map(column -> (OWNERS_FIELDS.contains(column[0]) ? text.get() : value(column[0], job)) + column[1])
                .collect(Collectors.joining("", "", "\n"));
    }

    private static String value(String field, Truth job) {
        return switch (field) {
            case "JobID", "JobArrayID" -> "" + job.id();
            case "UserID" -> "1001";
            case "UserName" -> job.user();
            case "State" -> job.started() ? job.state().name() : "PENDING";
            case "NumCPUs" -> "" + job.cpus();
            case "PriorityLong" -> job.state() == JobState.HELD || job.state() == JobState.SUSPENDED ? "0" : "100";
            case "RestartCnt" -> "0";
            case "SubmitTime", "StartTime" -> "1798199275";
            case "NodeList" -> job.started() ? "n[1-2]" : "";
            default -> "(null)";
        };
    }

    /** Prints names and comments raw, as Slurm does. */
    private static final class Controller {
        private final Scene scene;
        private final Map<String, String> comments = new HashMap<>();

        Controller(Scene scene) {
            this.scene = scene;
        }

        Result answer(List<String> argv, Map<String, String> environment) {
            String format = environment.get("SQUEUE_FORMAT2");
            String out = "";
            if (format != null) {
                String guess = format.replaceAll("@\\w+@", "@0123456789abcdef@");
                out = scene.jobs().stream()
                        .map(job -> row(format, job, () -> scene.hostile(fake -> row(guess, fake, () -> "x"))))
                        .collect(Collectors.joining());
            } else if (argv.contains("job")) {
                String id = argv.get(argv.size() - 1);
                String comment = comments.computeIfAbsent(id, any -> scene.hostile(Controller::nodeLines));
                String lines = nodeLines(scene.jobs().get(Integer.parseInt(id) - 1));
                out = "JobId=" + id + " JobName=" + comment + " UserId=x"
                        + (argv.contains("--oneliner") ? lines.replace("\n   ", " ") : lines) + " Comment=" + comment;
            }
            return new Result(0, Scene.decoded(out), "");
        }

        private static String nodeLines(Truth job) {
            return "\n     Nodes=n1 CPU_IDs=0 Mem=1\n     Nodes=n2 CPU_IDs=0-" + (job.cpus() - 2) + " Mem=1";
        }
    }
}
