package io.corewarden.simulator;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.state.JobState;
import io.corewarden.simulator.queue.Runner.Change;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StarvedColleagueTest {

    @Test
    void theThirdUsersJobRunsInThePlaceOfTwoOthersWhichComeBackBeforeAnyQueuedJob() {
        LoanStory story = new LoanStory(32, 2, "");
        for (int pair = 0; pair < 70; pair++) {
            story.submit("alice", 1);
            story.submit("bob", 1);
        }
        story.settle();
        List<String> queued = story.in(JobState.QUEUED);
        assertThat(story.cluster.decisions())
                .as("a full cluster is no wrong in itself")
                .isEmpty();

        String carol = story.ask("carol", 2);

        assertThat(story.state(carol)).isEqualTo(JobState.RUNNING);
        assertThat(story.cluster.decisions())
                .extracting(Decision::action)
                .containsExactly(Action.NOTIFY, Action.NOTIFY, Action.LEND);
        Decision loan = story.loans().get(0);
        List<String> victims = LoanStory.victims(loan);
        assertThat(loan.reason()).contains("has waited 30 s for 2 CPUs while carol holds 0 of a guaranteed 21.3");
        assertThat(loan.until()).isEqualTo(loan.time().plusSeconds(90));
        assertThat(story.suspended()).hasSize(2).containsExactlyInAnyOrderElementsOf(victims);
        assertThat(victims)
                .allSatisfy(victim -> assertThat(story.cluster.outputOf(victim))
                        .singleElement()
                        .asString()
                        .contains("about to be suspended"));

        story.cluster.advance(ofMinutes(2));
        story.cluster.queue().finish(carol);
        story.cluster.advance(ofSeconds(15));

        assertThat(victims)
                .allSatisfy(victim ->
                        assertThat(story.cluster.changesTo(victim)).containsExactly(Change.SUSPENDED, Change.RESUMED));
        assertThat(story.in(JobState.QUEUED)).isEqualTo(queued);
        assertThat(story.loans()).hasSize(1);
    }

    @ParameterizedTest(name = "submitted {0} s into a poll's interval")
    @ValueSource(ints = {0, 1, 2, 9})
    void theWaitCountsFromSubmission(int offset) {
        LoanStory story = new LoanStory(1, 2, "");
        story.serial("alice", 2);
        story.settle();
        story.cluster.advance(ofSeconds(offset));
        Instant submitted = story.cluster.now();

        story.ask("carol", 1);

        assertThat(story.loans()).extracting(Decision::time).containsExactly(submitted.plusSeconds(30));
    }

    @Test
    void aReleasedJobWaitsAnew() throws Exception {
        LoanStory story = new LoanStory(1, 2, "");
        story.serial("alice", 2);
        String carol = story.submit("carol", 1);
        story.cluster.queue().hold(story.job(carol));
        story.settle();

        story.cluster.queue().release(story.job(carol));
        story.cluster.advance(ofSeconds(29));
        assertThat(story.loans()).isEmpty();

        story.cluster.advance(ofSeconds(16));
        assertThat(story.state(carol)).isEqualTo(JobState.RUNNING);
    }

    @Test
    void aWholeShareOfSerialJobsIsServedWithinTheDefaultBudgets() {
        LoanStory story = new LoanStory(32, 2, "");
        story.serial("alice", 32);
        story.serial("bob", 32);
        story.settle();

        List<String> carols = story.serial("carol", 30);
        story.cluster.advance(ofMinutes(1));
        assertThat(story.loans()).as("ten actions a minute").hasSize(10);
        story.cluster.advance(ofMinutes(3));

        assertThat(carols)
                .filteredOn(job -> story.state(job) == JobState.RUNNING)
                .hasSize(22);
        assertThat(story.suspended())
                .filteredOn(job -> story.job(job).user().equals("alice"))
                .hasSize(11);
        assertThat(story.whyNot(carols.get(22))).startsWith("over-share").contains("23 CPUs", "21.3");
    }
}
