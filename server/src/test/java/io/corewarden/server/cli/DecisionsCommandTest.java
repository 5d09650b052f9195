package io.corewarden.server.cli;

import static io.corewarden.bus.decision.Outcome.Status.APPLIED;
import static io.corewarden.bus.decision.Outcome.Status.FAILED;
import static io.corewarden.server.bus.Clients.send;
import static io.corewarden.server.bus.Clients.text;
import static io.corewarden.server.history.Records.decision;
import static io.corewarden.server.history.Records.outcome;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.server.broker.SharedBroker;
import io.corewarden.server.cli.Shell.Result;
import io.corewarden.server.history.DecisionLog;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ExtendWith(SharedBroker.Extension.class)
class DecisionsCommandTest {

    private static Shell past;

    @BeforeAll
    static void decide(SharedBroker shared, @TempDir Path directory) throws Exception {
        past = new Shell(directory).configured(shared.yaml("past"));
        send(
                shared.withTopics("past"),
                decision(1, "alice", "Too many.").toMessage("past"),
                text(Topic.DECISIONS, "not a decision"),
                decision(2, "a-rather-long-name", "Job \u001b[2J\nforged.").toMessage("past"),
                decision(3, "alice", "Still too many.").toMessage("past"),
                outcome("d2", FAILED).toMessage("past"),
                outcome("d1", APPLIED).toMessage("past"),
                outcome("d1/end", APPLIED).toMessage("past"));
    }

    @Test
    void theTableIsAlignedPrintableAndGoesOnPastWhatItCannotRead() {
        Result result = past.run("decisions");

        assertThat(result.exit()).isZero();
        assertThat(result.out().lines().map(line -> line.substring(21)))
                .containsExactly(
                        "POLICY   ACTION     MODE     JOB     USER                NODE    OUTCOME   REASON",
                        "overuse  notify     enforce  1       alice               node01  ended     Too many.",
                        "overuse  notify     enforce  2       a-rather-long-name  node01  failed    Job ?[2J?forged. [A detail.]",
                        "overuse  notify     enforce  3       alice               node01  pending   Still too many.");
        assertThat(result.err()).hasLineCount(1).contains("passed over record 1 of decisions");
    }

    @Test
    void jsonIsTheDecisionsDataWithItsOutcome() {
        List<String> lines = past.run("decisions", "--json").out().lines().toList();

        assertThat(lines).hasSize(3);
        assertThat(lines.get(1))
                .startsWith("{\"id\":\"d2\",\"time\":\"2026-01-05T10:00:00Z\"")
                .endsWith("""
                        "evidence":{"demand":4.0},"result":"failed","outcome":{"decision":"d2","time":"2026-01-05T10:00:00Z",\
                        "action":"notify","subject":{},"status":"failed","detail":"A detail."}}""");
        assertThat(lines.get(2)).doesNotContain("outcome");
    }

    @ParameterizedTest
    @CsvSource({
        "--job 2,d2",
        "--user alice --since 1h,d1 d3",
        "--limit 2,d2 d3",
        "--node NODE01.lab --policy overuse --action notify --mode enforce --code wants-more,d1 d2 d3",
        "--action all-clear,''",
        "--user alice --limit 1,d3",
        "--since 0,''"
    })
    void filtersNarrowTheList(String filters, String ids) {
        Result result = past.run(("decisions --json " + filters).split(" ", -1));

        assertThat(String.join(
                        " ",
                        result.out().lines().map(line -> line.substring(7, 9)).toList()))
                .isEqualTo(ids);
        assertThat(result.err().contains("no decisions match")).isEqualTo(ids.isEmpty());
    }

    @Test
    void followingSaysThatThereAreNoneAndThenShowsNewOnes(SharedBroker shared, @TempDir Path directory)
            throws Exception {
        BusAddress bus = shared.withTopics("live");
        Shell shell = new Shell(directory).configured(shared.yaml("live"));
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        Thread command = new Thread(() -> shell.run(out, err, "decisions", "--follow"));
        command.start();
        try {
            await().atMost(Duration.ofMinutes(1)).until(() -> err.toString().contains("no decisions yet"));

            send(
                    bus,
                    decision(1, "bob", "Too many.").toMessage("live"),
                    outcome("d1", APPLIED).toMessage("live"));

            await().atMost(Duration.ofMinutes(1))
                    .untilAsserted(() -> assertThat(out.toString()).containsPattern("bob .* applied"));
        } finally {
            command.interrupt();
            command.join();
        }
    }

    @Test
    void moreDecisionsThanAPageHoldsAreAllJoined(SharedBroker shared, @TempDir Path directory) throws Exception {
        int count = DecisionLog.MAX_HELD + 5;
        send(
                shared.withTopics("many"),
                IntStream.range(0, count)
                        .boxed()
                        .flatMap(job -> Stream.of(
                                decision(job, "carol", "Too many.").toMessage("many"),
                                outcome("d" + job, APPLIED).toMessage("many")))
                        .toArray(Message[]::new));

        Result result = new Shell(directory).configured(shared.yaml("many")).run("decisions");

        assertThat(result.out()
                        .lines()
                        .filter(line -> line.contains(" applied "))
                        .count())
                .isEqualTo(count);
        assertThat(result.out().lines().count()).isEqualTo(count + 1);
    }
}
