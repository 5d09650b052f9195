package io.corewarden.executor.poll;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.Message;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.decision.Loan;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.json.Json;
import io.corewarden.bus.state.Allocation;
import io.corewarden.bus.state.Allocation.Grant;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Node;
import io.corewarden.bus.state.OpenLoan;
import io.corewarden.bus.state.StateChange.Polled;
import io.corewarden.executor.FakeClock;
import io.corewarden.executor.scheduler.Listing;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PollPublisherTest {

    private static final Job RUNNING = job("1", JobState.RUNNING);
    private static final Job SUSPENDED = job("2", JobState.SUSPENDED);

    private final FakeClock clock = new FakeClock();
    private final PollPublisher publisher = new PollPublisher(clock, ofSeconds(10));
    private List<Node> nodes = nodes("N1.lab", "n2");

    @Test
    void theFirstPollWritesEverythingAndThenOnlyChangesAre() throws UnreadableRecordException {
        List<Message> first = poll(RUNNING);
        assertThat(keys(first)).containsExactly("n1", "n2", "node/N1.lab", "node/n2", "job/1", "poll");
        assertThat(keys(poll(RUNNING))).containsExactly("poll");
        assertThat(keys(poll(RUNNING, SUSPENDED))).containsExactly("n1", "job/2", "poll");
        assertThat(keys(poll(SUSPENDED, RUNNING))).containsExactly("poll");

        List<Message> last = poll(SUSPENDED);
        assertThat(keys(last)).containsExactly("n1", "job/1 gone", "poll");
        assertThat(marker(last))
                .extracting(Polled::generation, Polled::jobs, Polled::nodes)
                .containsExactly(marker(first).generation(), 1, 2);
    }

    @Test
    void aLoanIsWrittenWhenItChangesAndInEachGeneration() {
        assertThat(keys(pollLoan(OpenLoan.Phase.OPENING))).endsWith("loan/a1", "poll");
        assertThat(keys(pollLoan(OpenLoan.Phase.OPENING))).containsExactly("poll");
        assertThat(keys(pollLoan(OpenLoan.Phase.RUNNING))).containsExactly("loan/a1", "poll");
        publisher.writeFailed();
        assertThat(keys(pollLoan(OpenLoan.Phase.RUNNING))).endsWith("node/n2", "loan/a1", "poll");
        assertThat(keys(poll())).containsExactly("loan/a1 gone", "poll");
    }

    private List<Message> pollLoan(OpenLoan.Phase phase) {
        OpenLoan loan = new OpenLoan(
                new Loan("a1", "n2", List.of()), new Subject("9", null, "carol", "n2"), Instant.EPOCH, phase);
        return publisher.polled(new Listing(List.of(), nodes, List.of(), List.of(loan)), clock.instant());
    }

    @Test
    void anAllocationHoldsRunningAndSuspendedRunsAndThePollsAge() throws UnreadableRecordException {
        Instant began = clock.instant();
        clock.advance(ofSeconds(2));
        Message first = publisher
                .polled(new Listing(List.of(SUSPENDED, RUNNING, job("3", JobState.OTHER)), nodes, List.of()), began)
                .get(0);

        assertThat(Json.read(first, Allocation.class))
                .isEqualTo(new Allocation(
                        "N1.lab",
                        8,
                        2_000,
                        List.of(
                                new Grant("1", "r", "local1", "alice", 1001L, 2),
                                new Grant("2", "r", "local2", "alice", 1001L, 2))));
    }

    @Test
    void allocationsAreRepeatedEachMinuteAndEverythingEachHour() throws UnreadableRecordException {
        String generation = marker(poll(RUNNING)).generation();
        clock.advance(ofSeconds(60));
        assertThat(keys(poll(RUNNING))).containsExactly("n1", "n2", "poll");

        clock.advance(Duration.ofHours(1));
        List<Message> renewed = poll(RUNNING);
        assertThat(keys(renewed)).contains("job/1", "node/n2");
        assertThat(marker(renewed).generation()).isNotEqualTo(generation);
    }

    @Test
    void aClockSetBackDoesNotPutOffTheRepeats() {
        poll(RUNNING);
        clock.advance(Duration.ofHours(-3));
        assertThat(keys(poll(RUNNING))).contains("n1", "job/1");

        clock.advance(ofSeconds(60));
        assertThat(keys(poll(RUNNING))).containsExactly("n1", "n2", "poll");
    }

    @Test
    void aClockSetForwardDuringAPollDoesNotMakeItASlowOne() {
        Instant began = clock.instant();
        clock.advance(Duration.ofHours(3));

        assertThat(publisher.paceSince(began).pause()).isEqualTo(ofSeconds(10));
    }

    @Test
    void aNodeThatLeavesIsEmptiedOnce() throws UnreadableRecordException {
        poll(RUNNING);
        nodes = nodes("n2");
        List<Message> messages = poll(RUNNING);

        assertThat(keys(messages)).containsExactly("n1", "node/N1.lab gone", "poll");
        assertThat(Json.read(messages.get(0), Allocation.class).grants()).isEmpty();
        assertThat(keys(poll(RUNNING))).containsExactly("poll");
    }

    @Test
    void aFailedPollWritesOnlyAMarkerAndKeepsTheLastView() throws UnreadableRecordException {
        String generation = marker(poll(RUNNING)).generation();
        List<Message> failed = publisher.failed("squeue failed", clock.instant());

        assertThat(keys(failed)).containsExactly("poll");
        assertThat(marker(failed))
                .extracting(Polled::failure, Polled::generation, Polled::jobs)
                .containsExactly("squeue failed", generation, 1);
        assertThat(keys(poll(RUNNING))).containsExactly("poll");
    }

    @Test
    void afterAFailedWriteANewGenerationSaysEverythingAgainEvenWhatHasGone() throws UnreadableRecordException {
        String generation = marker(poll(RUNNING, SUSPENDED)).generation();
        poll(RUNNING);
        publisher.writeFailed();
        List<Message> again = poll(RUNNING);

        assertThat(keys(again)).containsExactly("n1", "n2", "node/N1.lab", "node/n2", "job/1", "job/2 gone", "poll");
        assertThat(marker(again).generation()).isNotEqualTo(generation);
    }

    @Test
    void nodesWhoseShortNamesCollideGetNoAllocation() {
        nodes = nodes("n1.east", "N1.west", "n2");

        assertThat(keys(poll(RUNNING))).contains("n2", "node/n1.east").doesNotContain("n1");
        assertThat(publisher.problems()).singleElement().asString().contains("n1.east, N1.west");
    }

    @Test
    void slowPollsAreSpacedOutAndTheMarkerAllowsForIt() throws UnreadableRecordException {
        assertThat(marker(poll()).due()).isEqualTo(clock.instant().plusSeconds(10 + 5));

        Instant began = clock.instant();
        clock.advance(ofSeconds(8));
        assertThat(publisher.paceSince(began).pause()).isEqualTo(ofSeconds(72));
        assertThat(marker(publisher.polled(new Listing(List.of(), nodes, List.of()), began))
                        .due())
                .isEqualTo(clock.instant().plusSeconds(72 + 16));
        assertThat(new Pace(ofSeconds(10), ofSeconds(100)).pause()).isEqualTo(Duration.ofMinutes(5));
    }

    private List<Message> poll(Job... jobs) {
        return publisher.polled(new Listing(List.of(jobs), nodes, List.of()), clock.instant());
    }

    private static List<String> keys(List<Message> messages) {
        return messages.stream()
                .map(message -> message.key() + (message.value() == null ? " gone" : ""))
                .toList();
    }

    private static Polled marker(List<Message> messages) throws UnreadableRecordException {
        return Json.read(messages.get(messages.size() - 1), Polled.class);
    }

    private static List<Node> nodes(String... names) {
        return Stream.of(names)
                .map(name -> new Node(name, 8, true, List.of("batch")))
                .toList();
    }

    private static Job job(String id, JobState state) {
        Job.Run run = new Job.Run("r", "local" + id, Instant.EPOCH, List.of(new Job.Placement("N1.lab", 2)));
        return new Job(id, "md", "alice", 1001L, null, null, "batch", state, 2, Instant.EPOCH, run);
    }
}
