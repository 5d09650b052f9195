package io.corewarden.simulator;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.state.Hazard;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Node;
import io.corewarden.bus.state.Request;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class FairShareRulesTest {

    private static final long GIB = 1L << 30;

    private static Request needing(int nodes, Long memory, List<String> features, String obstacle) {
        return new Request(List.of(), nodes, memory, features, List.of(), List.of(), obstacle);
    }

    private static LoanStory aliceFills(int hosts, int cpus, String keys) {
        LoanStory story = new LoanStory(hosts, cpus, keys);
        story.serial("alice", hosts * cpus);
        story.settle();
        return story;
    }

    private static String ask(LoanStory story, String user, Request request) {
        String job = story.submit(user, 1);
        story.cluster.queue().describe(job, request, List.of());
        story.cluster.advance(LoanStory.PROMISED);
        return job;
    }

    @Test
    void pendingIsNotWaiting() throws Exception {
        LoanStory story = aliceFills(2, 2, "");
        String held = story.submit("carol", 1);
        story.cluster.queue().hold(story.job(held));
        String dependent = ask(story, "carol", needing(1, null, List.of(), "it depends on job 3"));
        String errored = ask(story, "carol", needing(1, null, List.of(), "it is in error"));
        String wide = ask(story, "carol", needing(2, null, List.of(), null));
        String picky = ask(story, "carol", needing(1, null, List.of("avx512"), null));
        String tooBig = story.ask("carol", 3);

        assertThat(story.cluster.decisions()).isEmpty();
        assertThat(story.whyNot(held)).startsWith("not-eligible");
        assertThat(story.whyNot(dependent)).startsWith("not-eligible").endsWith("it depends on job 3");
        assertThat(story.whyNot(errored)).endsWith("it is in error");
        assertThat(story.whyNot(wide)).startsWith("several-nodes");
        assertThat(story.whyNot(picky)).startsWith("no-host");
        assertThat(story.whyNot(tooBig)).startsWith("no-host");
    }

    @Test
    void anOwnerWhoseJobsCannotStartTakesNoShare() {
        LoanStory story = aliceFills(3, 2, "");
        ask(story, "bob", needing(1, null, List.of(), "it depends on job 3"));
        story.serial("carol", 6);
        story.cluster.advance(ofMinutes(1));

        assertThat(story.suspended()).hasSize(3);
    }

    @Test
    void aBorrowerGoesOnlyWhereItAsksTo() {
        LoanStory story = aliceFills(3, 2, "");

        ask(
                story,
                "carol",
                new Request(List.of("batch"), 1, null, List.of(), List.of("n2", "n3"), List.of("n2"), null));

        assertThat(story.loans()).extracting(loan -> loan.subject().node()).containsExactly("n3");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            wait: 30s                                       | 4
            shares: {alice: 3}                              | 2
            shares: {carol: 3}                              | 6
            shares: {alice: 2}                              | 3
            group-shares: {carol-lab: 3}                    | 6
            group-shares: {carol-lab: 3}, shares: {carol: 1} | 4
            """)
    void weightsSetHowManyOfEightCpusCarolGets(String keys, int cpus) {
        LoanStory story = aliceFills(4, 2, keys);
        story.serial("carol", 8);
        story.serial("alice", 4);
        story.cluster.advance(ofMinutes(3));

        assertThat(story.loans())
                .hasSize(cpus)
                .allMatch(loan -> "carol".equals(loan.subject().user()));
        assertThat(story.suspended()).hasSize(cpus);
    }

    @Test
    void anOwnerWithNothingMayExceedTheirShareButNobodyIsPushedUnderTheirs() {
        LoanStory story = new LoanStory(2, 2, "");
        story.serial("alice", 1);
        story.serial("bob", 1);
        story.serial("alice", 1);
        story.serial("bob", 1);
        story.settle();
        story.cluster.reload(LoanStory.yaml("shares: {carol: 0.1}"));
        assertThat(story.state(story.ask("carol", 2))).isEqualTo(JobState.RUNNING);

        LoanStory unmixed = new LoanStory(2, 2, "");
        unmixed.serial("alice", 2);
        unmixed.serial("bob", 2);
        unmixed.settle();
        assertThat(unmixed.whyNot(unmixed.ask("carol", 2))).startsWith("nobody-over");
    }

    @Test
    void useFarAboveTheGrantCountsAsHeld() {
        LoanStory story = new LoanStory(2, 4, "");
        story.cluster.submit("alice", 4, Workload.ranks(1));
        story.cluster.submit("carol", 1, Workload.ranks(4));
        story.cluster.submit("alice", 1, Workload.threads(1, 0.01));
        story.cluster.submit("alice", 2, Workload.threads(1, 0.01));
        story.settle();

        assertThat(story.whyNot(story.ask("carol", 1))).startsWith("over-share").contains("5 CPUs");
    }

    @Test
    void whoeverHasUsedLeastLatelyGoesFirst() {
        LoanStory story = new LoanStory(1, 2, "");
        String earlier = story.submit("bob", 2);
        story.cluster.advance(ofMinutes(3));
        story.cluster.queue().finish(earlier);
        story.serial("alice", 2);
        story.submit("bob", 2);
        String carol = story.submit("carol", 2);
        story.settle();

        assertThat(story.loans()).extracting(loan -> loan.subject().job()).containsExactly(carol);
    }

    @Test
    void theFewestVictimsAreChosenAndIdleCpusAreUsed() {
        LoanStory story = new LoanStory(1, 16, "");
        story.serial("alice", 6);
        story.submit("alice", 4);
        String three = story.submit("alice", 3);
        story.submit("alice", 2);
        story.settle();

        story.ask("carol", 4);

        assertThat(story.suspended()).containsExactly(three);
    }

    @Test
    void narrowerVictimsAreFoundWhereTheWidestWouldTakeTooMuch() {
        LoanStory story = new LoanStory(1, 7, "shares: {carol: 1.3}");
        story.submit("alice", 3);
        List<String> pair = List.of(story.submit("alice", 2), story.submit("alice", 2));
        story.settle();

        story.ask("carol", 4);

        assertThat(story.suspended()).isEqualTo(pair);
    }

    @Test
    void aLoanDoesNotIdleTheRestOfAWideNode() {
        LoanStory story = new LoanStory(2, 16, "");
        story.submit("alice", 16);
        story.submit("alice", 16);
        story.settle();

        String carol = story.ask("carol", 1);
        assertThat(story.whyNot(carol)).startsWith("would-idle");

        story.cluster.reload(LoanStory.yaml("max-idle: 1"));
        story.cluster.advance(ofSeconds(5));
        assertThat(story.state(carol)).isEqualTo(JobState.RUNNING);
    }

    @Test
    void aJobRunsForMinRunBeforeItIsAVictim() {
        LoanStory story = new LoanStory(1, 2, "");
        story.serial("alice", 2);
        String carol = story.submit("carol", 1);
        story.cluster.advance(ofSeconds(299));
        assertThat(story.whyNot(carol)).startsWith("victims-protected").endsWith("min-run");

        story.cluster.advance(ofSeconds(5));
        assertThat(story.state(carol)).isEqualTo(JobState.RUNNING);
    }

    @ParameterizedTest
    @EnumSource(Hazard.class)
    void aHazardProtectsAJobUnlessTheSiteOptsIn(Hazard hazard) {
        LoanStory story = new LoanStory(1, 2, "");
        story.serial("alice", 2).forEach(job -> story.cluster.queue().describe(job, Request.ANY_NODE, List.of(hazard)));
        story.settle();
        String carol = story.ask("carol", 1);
        assertThat(story.whyNot(carol)).startsWith("victims-protected").endsWith(hazard.label());

        story.cluster.reload(LoanStory.yaml("also-suspend: [multi-node, interactive, gpu, licence, wall-clock]"));
        story.cluster.advance(ofSeconds(5));
        assertThat(story.suspended()).hasSize(hazard == Hazard.UNSTOPPABLE ? 0 : 1);
    }

    @Test
    void noRunIsSuspendedMoreThanThreeTimesEvenAcrossRestarts() {
        LoanStory story = aliceFills(1, 2, "");
        for (int loan = 0; loan < 6; loan++) {
            story.cluster.queue().finish(story.ask("carol", 1));
            story.cluster.advance(ofSeconds(15));
            story.restartEngine();
        }

        assertThat(story.whyNot(story.ask("carol", 1))).endsWith("max-suspensions");
        assertThat(story.cluster.changesTo("1")).hasSize(6);
        assertThat(story.cluster.changesTo("2")).hasSize(6);
    }

    @Test
    void aBorrowerIsNeverAVictim() {
        LoanStory story = aliceFills(2, 2, "shares: {alice: 0.1}");
        List<String> carols = story.serial("carol", 4);
        story.settle();
        assertThat(story.in(JobState.RUNNING)).isEqualTo(carols);

        assertThat(story.whyNot(story.ask("bob", 1))).startsWith("nobody-over");
    }

    @Test
    void aBorrowerMustFitInFreeMemoryByItsRequestAndLoansShareWhatIsFree() {
        LoanStory story = aliceFills(1, 8, "");
        Request tenGib = needing(1, 10 * GIB, List.of(), null);

        assertThat(story.whyNot(ask(story, "carol", needing(1, 16 * GIB, List.of(), null))))
                .startsWith("memory-short");
        assertThat(story.state(ask(story, "carol", tenGib))).isEqualTo(JobState.RUNNING);
        assertThat(story.whyNot(ask(story, "carol", tenGib))).startsWith("memory-short");
    }

    @Test
    void withNoRequestTheOwnersPeaksCountAndANewcomerIsLikeTheHeaviestJob() {
        LoanStory story = new LoanStory(1, 4, "");
        String earlier = story.cluster.submit("carol", 1, Workload.ranks(1).holding(9 * GIB));
        story.cluster.advance(ofMinutes(1));
        story.cluster.queue().finish(earlier);
        for (int job = 0; job < 4; job++) {
            story.cluster.submit("alice", 1, Workload.ranks(1).holding(2 * GIB));
        }
        story.settle();

        assertThat(story.whyNot(story.ask("carol", 1))).startsWith("memory-short");
        story.ask("bob", 1);
        assertThat(story.loans())
                .singleElement()
                .satisfies(loan -> assertThat(loan.evidence()).containsEntry("expectedMemoryBytes", 2 * GIB));
    }

    @Test
    void withoutMeasurementThereIsNoLoanUnlessMemoryIsIgnored() {
        LoanStory story = new LoanStory(1, 2, "");
        story.cluster.setSilent("n1", true);
        story.serial("alice", 2);
        story.settle();
        String carol = story.ask("carol", 1);
        assertThat(story.whyNot(carol)).startsWith("memory-unknown").contains("memory: ignore");

        story.cluster.reload(LoanStory.yaml("memory: ignore"));
        story.cluster.advance(ofSeconds(5));
        assertThat(story.state(carol)).isEqualTo(JobState.RUNNING);
    }

    @Test
    void bookedMemoryCountsEvenWhereMeasuredMemoryIsIgnored() {
        LoanStory story = aliceFills(1, 2, "memory: ignore");
        story.cluster.queue().addNode(new Node("n1", 2, true, List.of("batch"), List.of(), false, GIB, null));

        assertThat(story.whyNot(ask(story, "carol", needing(1, GIB + 1, List.of(), null))))
                .startsWith("memory-booked");
        assertThat(story.state(ask(story, "carol", needing(1, GIB, List.of(), null))))
                .isEqualTo(JobState.RUNNING);
    }

    @Test
    void elasticNodesAreLeftOutUnlessAPoolNamesThem() {
        LoanStory story = aliceFills(1, 2, "");
        story.cluster.queue().addNode(new Node("n1", 2, true, List.of("batch"), List.of(), true, null, null));
        String carol = story.ask("carol", 1);
        assertThat(story.whyNot(carol)).startsWith("no-host");

        story.cluster.reload(LoanStory.yaml("pools: {cloud: {nodes: ['N?']}}"));
        story.cluster.advance(ofSeconds(5));
        assertThat(story.state(carol)).isEqualTo(JobState.RUNNING);
    }

    @Test
    void eachPoolIsSharedByItself() {
        LoanStory story = new LoanStory(2, 2, "pools: {small: {queues: [short]}}");
        story.cluster.queue().addNode(new Node("n2", 2, true, List.of("short")));
        story.serial("carol", 2);
        story.serial("alice", 2);
        story.settle();

        story.ask("carol", 1);

        assertThat(story.loans()).singleElement().satisfies(loan -> {
            assertThat(loan.subject().node()).isEqualTo("n2");
            assertThat(loan.evidence()).containsEntry("pool", "small").containsEntry("capacity", 2);
        });
    }
}
