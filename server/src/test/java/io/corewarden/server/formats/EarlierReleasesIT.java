package io.corewarden.server.formats;

import static io.corewarden.server.system.LocalSite.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.bus.usage.UserUsage;
import io.corewarden.executor.journal.Entry;
import io.corewarden.executor.journal.FileJournal;
import io.corewarden.executor.journal.Ledger;
import io.corewarden.executor.journal.Lending;
import io.corewarden.server.bus.TopicReader;
import io.corewarden.server.system.LocalSite;
import io.corewarden.server.system.Program;
import io.corewarden.server.system.Scripts;
import io.corewarden.simulator.SimulatedAgent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * This build's packaged server opens the data directory of every release, and has lost nothing. The scheduler does not
 * answer, so nothing that was under way can come to an end; and nothing here depends on the date.
 */
class EarlierReleasesIT {

    @TempDir
    Path directory;

    private SmallSite site;
    private BusAddress bus;
    private Release.Facts facts;

    @ParameterizedTest
    @MethodSource("io.corewarden.server.formats.Release#all")
    void theDataOfEveryReleaseOpensWhole(Release release) throws Exception {
        facts = release.facts();
        Archives.unpack(release.archive(), directory);
        try (SmallSite small = new SmallSite(directory, silentSlurm())) {
            site = small;
            Program server = site.start("earlier-release", List.of(), "server").awaitText("Running ");
            bus = site.bus();

            theBrokerHasEveryRecord();
            theAggregatorFinishesItsWindows();
            eventually().untilAsserted(this::theServicesCarryOn);
            eventually().untilAsserted(this::theConsoleShowsPastAndPresent);
            assertThat(TopicReader.readAll(bus, Topic.DEAD_LETTERS)).hasSize(recorded(Topic.DEAD_LETTERS));
            server.stop();
            assertThat(server.err()).doesNotContain("later release", "damaged", "passed over", "cannot be read");
        }
        theJournalStillHoldsWhatMustBeUndone();
    }

    @ParameterizedTest
    @MethodSource("io.corewarden.server.formats.Release#all")
    void markedAsALaterReleasesItIsRefusedAndLeftAsItIs(Release release, @TempDir Path untouched) throws Exception {
        Archives.unpack(release.archive(), directory);
        Archives.unpack(release.archive(), untouched);
        Files.writeString(directory.resolve("data/format"), "corewarden-data 999\n");
        Files.writeString(untouched.resolve("data/format"), "corewarden-data 999\n");
        try (SmallSite small = new SmallSite(directory, silentSlurm())) {
            Program server = small.start("later-release", List.of(), "server");

            assertThat(server.awaitExit()).isOne();
            assertThat(server.err()).contains("was written by a later release, in format 999", "Run that release");
        }
        assertThat(Archives.contents(directory.resolve("data")))
                .isEqualTo(Archives.contents(untouched.resolve("data")));
    }

    private Path silentSlurm() throws Exception {
        Path bin = directory.resolve("bin");
        Scripts.write(bin, "echo Unable to contact slurm >&2; exit 1", "squeue", "sinfo", "scontrol", "scancel");
        return bin;
    }

    private void theBrokerHasEveryRecord() {
        for (Topic topic : Topic.values()) {
            // A table may be compacted at any moment. The services show that they have read those.
            if (!topic.config().get("cleanup.policy").contains("compact")) {
                List<Message> records = TopicReader.readAll(bus, topic);
                assertThat(records.size()).as(topic.shortName()).isGreaterThanOrEqualTo(recorded(topic));
            }
        }
    }

    /** The old credential's samples move time on. What was open then needs every one of the aggregator's stores. */
    private void theAggregatorFinishesItsWindows() {
        eventually().untilAsserted(() -> {
            for (String node : List.of("node01", "node02", "node03")) {
                site.send(new SimulatedAgent(node, 8, 1, 16L << 30)
                        .sample(Instant.now(), Duration.ofMillis(500), List.of()));
            }
            assertThat(sinceOpened(Topic.NODE_USAGE, NodeUsage.class))
                    .filteredOn(window -> window.start().isBefore(facts.stopped()))
                    .flatExtracting(NodeUsage::runs)
                    .anyMatch(run -> run.user().equals("alice") && run.granted() == 1 && run.cpuSeconds() > 0);
            assertThat(sinceOpened(Topic.USER_USAGE, UserUsage.class))
                    .filteredOn(usage -> usage.user().equals("alice"))
                    .anyMatch(usage -> usage.decayedCpuSeconds() > usage.cpuSeconds() + 0.99 * facts.aliceCpuSeconds());
            assertThat(sinceOpened(Topic.NODE_USAGE, NodeUsage.class))
                    .as("windows of the new samples")
                    .anyMatch(window -> window.start().isAfter(facts.stopped()));
        });
    }

    private void theServicesCarryOn() throws Exception {
        assertThat(site.metrics())
                .anyMatch(line -> line.matches("executor_open_loans(\\{.*})? 1(\\.0)?"))
                .anyMatch(line -> line.matches("executor_suspensions(\\{.*})? 1(\\.0)?"))
                .anyMatch(line -> line.matches("policy_open_findings\\{.*policy=\"overuse\".*} 1(\\.0)?"));
    }

    private void theConsoleShowsPastAndPresent() throws Exception {
        assertThat(site.get("/status").get("loading").asBoolean()).isFalse();
        assertThat(site.get("/findings").get("items"))
                .extracting(finding -> text(finding, "/subject/job"), finding -> text(finding, "/stepsTaken"))
                .contains(tuple(facts.suspendedJob(), "2"));
        assertThat(site.get("/loans").get("items"))
                .extracting(loan -> text(loan, "/id"))
                .containsExactly(facts.loan());
        assertThat(site.get("/exemptions").get("items"))
                .extracting(exemption -> text(exemption, "/name"))
                .contains("trials");
        assertThat(site.get("/interventions").toString()).contains("debug");
        assertThat(site.get("/decisions").get("items"))
                .extracting(
                        decision -> text(decision, "/action"),
                        decision -> text(decision, "/subject/job"),
                        decision -> text(decision, "/outcome/status"))
                .contains(
                        tuple("lend", facts.borrower(), "applied"),
                        tuple("notify", facts.suspendedJob(), "applied"),
                        tuple("suspend", facts.suspendedJob(), "applied"));
        assertThat(site.get("/jobs/" + facts.endedJob()).get("timeline"))
                .extracting(event -> text(event, "/kind"))
                .contains("started", "ended");
        assertThat(site.get("/jobs/" + facts.victim() + "/usage").at("/total/times"))
                .isNotEmpty();
    }

    private void theJournalStillHoldsWhatMustBeUndone() throws Exception {
        try (FileJournal journal = FileJournal.openToRestore(directory.resolve("data/journal"))) {
            Ledger ledger = new Ledger(journal, Clock.systemUTC());
            assertThat(ledger.suspensions()).extracting(Entry.Suspension::job).containsExactly(facts.suspendedJob());
            assertThat(ledger.lendings())
                    .extracting(
                            loan -> loan.terms().id(), loan -> loan.borrower().job(), Lending::stopped)
                    .containsExactly(tuple(facts.loan(), facts.borrower(), List.of(facts.victim())));
        }
    }

    private <T> List<T> sinceOpened(Topic topic, Class<T> type) throws Exception {
        List<T> all = LocalSite.read(bus, topic, type);
        return all.subList(recorded(topic), all.size());
    }

    private int recorded(Topic topic) {
        return facts.records().getOrDefault(topic.shortName(), 0);
    }

    private static String text(JsonNode node, String pointer) {
        return node.at(pointer).asText();
    }
}
