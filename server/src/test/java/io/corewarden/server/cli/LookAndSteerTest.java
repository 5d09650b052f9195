package io.corewarden.server.cli;

import static io.corewarden.server.bus.Clients.send;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Topic;
import io.corewarden.server.broker.SharedBroker;
import io.corewarden.server.bus.Clients;
import io.corewarden.server.cli.Shell.Result;
import io.corewarden.server.history.Happenings;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Against a real broker, with no console and no other service. */
@ExtendWith(SharedBroker.Extension.class)
class LookAndSteerTest {
    private static Shell shell;
    private static BusAddress bus;

    @BeforeAll
    static void happen(SharedBroker shared, @TempDir Path directory) throws Exception {
        shell = new Shell(directory).configured(shared.yaml("look"));
        bus = shared.withTopics("look");
    }

    /** Written anew for each look, since the commands judge by the real clock what is current. */
    private static Result look(String... arguments) throws Exception {
        send(bus, Happenings.of("look"));
        return shell.run(arguments);
    }

    private static JsonNode json(Result result) throws Exception {
        return new ObjectMapper().readTree(result.out());
    }

    @Test
    void jobsAreAlignedAndTheirNamesStayText() throws Exception {
        assertThat(look("jobs").out().lines())
                .containsExactly(
                        "JOB  USER   STATE    FOR  CPUS  GRANTED  USED  DEMAND  FINDINGS  QUEUE  NODES  NAME",
                        "1    alice  running   2d     2      2.0   2.0     8.0         -  main   n1     ?[2J?2J計算",
                        "3    bob    queued    2d     2        -     -       -         -  main   -      first",
                        "4    bob    queued    2d     2        -     -       -         -  main   -      second");

        Result first = look("jobs", "--json", "--sort", "demand", "--limit", "1");
        assertThat(first.out()).doesNotContain("\u001b", "\u009b");
        assertThat(json(first).at("/items/0/name").asText()).isEqualTo(Happenings.NASTY_NAME);
        assertThat(json(first).get("items")).hasSize(1);
        assertThat(json(first).get("total").asInt()).isEqualTo(3);
    }

    @Test
    void nodesAndUsersShowRealCpusStraysAndShares() throws Exception {
        assertThat(look("nodes").out())
                .containsPattern("n1 +overloaded +2 +4 +1 +2 +2.0 +8.0 +0.5")
                .containsPattern("n2 +silent");
        assertThat(look("users").out())
                .containsPattern("alice .* holds 2 of a guaranteed 2.0 in all")
                .containsPattern("bob +0 +0 +2 +2d");
    }

    @Test
    void statusTellsEachStageAndFailsWhenOneIsDown(SharedBroker shared, @TempDir Path directory) throws Exception {
        assertThat(look("status").out())
                .contains("1 running, 0 suspended, 2 waiting", "Every policy only observes")
                .containsPattern("executor +ok");

        shared.withTopics("deserted");
        Result deserted =
                new Shell(directory).configured(shared.yaml("deserted")).run("status", "--json");
        assertThat(deserted.exit()).isEqualTo(1);
        assertThat(json(deserted).get("health").asText()).isEqualTo("down");
    }

    @Test
    void whyTellsOfAnEndedJobOfAWaitingOneAndOfNone() throws Exception {
        assertThat(look("why", "2").out())
                .startsWith("Job 2.head has ended. Corewarden terminated it (overuse). It wants 8 CPUs.")
                .containsPattern("terminate applied +It is gone");
        assertThat(json(look("why", "4", "--json")).at("/reasons/0/likeJob").asText())
                .isEqualTo("3");

        Result unknown = look("why", "99");
        assertThat(unknown.exit()).isEqualTo(1);
        assertThat(unknown.err()).contains("job 99 is not listed");
    }

    @Test
    void theReportSetsWhatWasDoneApartFromWhatWouldHaveBeen(SharedBroker shared, @TempDir Path directory)
            throws Exception {
        send(shared.withTopics("week"), Happenings.of("week"));

        String report = new Shell(directory)
                .configured(shared.yaml("week"))
                .run("report", "--since", "7d")
                .out();

        assertThat(report)
                .contains("Flagged   2 jobs", "1 job; enforcing would have added 1", "1.5 of 2.0 CPU-hours granted")
                .containsPattern("overuse +enforce +terminate +1 +1")
                .containsPattern("alice +2 +2 +- +- +2.0 +1.5 +8.0");
    }

    @Test
    void ordersReachTheBusAndStayOnRecord(SharedBroker shared, @TempDir Path directory) throws Exception {
        BusAddress steered = shared.withTopics("steered");
        Shell operator = new Shell(directory).configured(shared.yaml("steered"));

        assertThat(operator.run("pause", "--reason", "an upgrade").out()).startsWith("Paused.");
        assertThat(operator.run("exempt", "user", "alice", "--for", "2d").out())
                .startsWith("You exempted user alice until");
        assertThat(Clients.keys(steered, Topic.CONTROL)).containsExactly("pause", "exemption/*/user/alice");
        assertThat(operator.run("exempt").out()).containsPattern("user +alice +all .*command line");
        assertThat(operator.run("unpause").out()).isEqualTo("The pause is over.\n");
        assertThat(operator.run("exempt", "user", "alice", "--end").exit()).isZero();

        assertThat(operator.run("unpause")).isEqualTo(new Result(1, "", "corewarden: Corewarden is not paused.\n"));
        assertThat(operator.run("exempt", "user", "alice", "--for", "400d").exit())
                .isEqualTo(2);
        assertThat(operator.run("report").out())
                .containsSubsequence(
                        "paused all policies: an upgrade",
                        "exempted user alice",
                        "ended the pause",
                        "ended the exemption");
    }

    @ParameterizedTest
    @CsvSource({
        "exempt user alice,every exemption expires",
        "exempt user --for 1h,say what to exempt",
        "exempt person alice --for 1h,not one of: user",
        "jobs --state ended,corewarden why JOB",
        "nodes --limit 0,1 or more",
        "report --since 7,has no unit"
    })
    void badUsageGetsItsCure(String command, String cure) {
        Result result = shell.run(command.split(" ", -1));

        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err()).contains(cure);
    }

    @ParameterizedTest
    @CsvSource({"unp,unpause", "decisions --action all,all-clear", "jobs --fla,--flagged", "exempt que,queue"})
    void bashCompletesCommandsFlagsAndChoices(String typed, String completed, @TempDir Path directory)
            throws Exception {
        Path script = Files.writeString(
                directory.resolve("completion"), shell.run("completion").out());
        Process bash = new ProcessBuilder("bash", "-c", """
                        source "$0"; COMP_LINE="corewarden $1"; COMP_WORDS=($COMP_LINE)
                        COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _complete_corewarden 2>/dev/null; echo "${COMPREPLY[@]}"
                        """, script.toString(), typed).start();

        assertThat(bash.getInputStream()).hasContent(completed);
    }
}
