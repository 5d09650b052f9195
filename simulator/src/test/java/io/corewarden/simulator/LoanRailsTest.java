package io.corewarden.simulator;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.control.Exemption;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.Hazard;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Request;
import io.corewarden.simulator.queue.Runner.Change;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LoanRailsTest {

    private final LoanStory story = new LoanStory(2, 2, "");
    private final SimulatedCluster cluster = story.cluster;

    @BeforeEach
    void aliceFillsTheClusterAndQueuesMore() {
        story.serial("alice", 8);
        story.settle();
    }

    @Test
    void byDefaultEachLoanIsShownOnceAndNothingIsTouched() {
        cluster.reload("");
        List<String> carols = story.serial("carol", 4);
        cluster.advance(ofMinutes(15));
        story.restartEngine();
        cluster.advance(ofMinutes(15));

        assertThat(story.loans()).extracting(loan -> loan.subject().job()).isEqualTo(carols.subList(0, 2));
        assertThat(cluster.decisions()).hasSize(4).allMatch(decision -> decision.mode() == Mode.OBSERVE);
        assertThat(story.suspended()).isEmpty();
        assertThat(cluster.outputOf(LoanStory.victims(story.loans().get(0)).get(0)))
                .isEmpty();

        cluster.reload(LoanStory.yaml(""));
        cluster.advance(ofSeconds(5));
        assertThat(story.suspended()).hasSize(2);
    }

    @Test
    void aPauseHoldsALoanBack() {
        cluster.reload(LoanStory.yaml("") + "rails: {paused: true}");

        assertThat(story.whyNot(story.ask("carol", 1))).startsWith("paused");
        assertThat(cluster.decisions()).isEmpty();
    }

    @Test
    void nothingIsLentOnAFailedPollAndADecisionInFlightIsSkipped() {
        cluster.services().delayDecisions(true);
        story.ask("carol", 1);
        story.submit("bob", 1);
        cluster.advance(ofSeconds(10));
        cluster.queue().setDown(true);
        cluster.advance(ofSeconds(30));
        cluster.services().delayDecisions(false);
        cluster.advance(ofSeconds(1));

        assertThat(story.loans()).hasSize(1);
        assertThat(cluster.outcomes()).isNotEmpty().allSatisfy(outcome -> {
            assertThat(outcome.status()).isEqualTo(Outcome.Status.SKIPPED);
            assertThat(outcome.detail()).contains("the last poll failed");
        });
    }

    @Test
    void anExemptJobIsPassedOverAndAnExemptUserMayStillBorrow() {
        story.exempt(Exemption.Scope.NODE, "n1");
        story.exempt(Exemption.Scope.JOB, "3");
        story.exempt(Exemption.Scope.USER, "carol");

        story.ask("carol", 1);

        assertThat(story.suspended()).containsExactly("4");
        assertThat(story.whyNot(story.ask("carol", 1)))
                .startsWith("victims-protected")
                .endsWith("exempt");
    }

    @Test
    void aSpentBudgetOfNoticesDoesNotGateALoan() {
        cluster.reload(LoanStory.yaml("") + "rails: {notices-per-minute: 1}");

        assertThat(story.state(story.ask("carol", 2))).isEqualTo(JobState.RUNNING);
        assertThat(story.decided(Action.NOTIFY)).hasSize(1);
    }

    @Test
    void norDoesANoticeThatCannotBeDelivered() {
        cluster.refuseNotices(true);

        assertThat(story.state(story.ask("carol", 2))).isEqualTo(JobState.RUNNING);
    }

    @Test
    void loansInFlightCountAlsoAfterARestart() {
        cluster.services().delayDecisions(true);
        story.ask("carol", 1);
        story.restartEngine();
        story.serial("carol", 3);
        cluster.advance(LoanStory.PROMISED);
        cluster.services().delayDecisions(false);
        cluster.advance(ofMinutes(2));

        assertThat(story.loans()).flatExtracting(LoanStory::victims).hasSize(2).doesNotHaveDuplicates();
        assertThat(story.suspended()).hasSize(2);
    }

    @Test
    void aDecisionThatIsNeverAnsweredIsGivenUp() {
        cluster.services().delayDecisions(true);
        story.ask("carol", 1);
        cluster.advance(ofMinutes(11));
        assertThat(story.loans()).hasSize(1);

        cluster.advance(ofMinutes(2));
        assertThat(story.loans()).hasSize(2);
    }

    @Test
    void whenTheVictimsOwnerRefillsTheSpaceTheLoanIsUndoneAndBacksOff() {
        cluster.queue().setFencesLeak(true);
        String carol = story.submit("carol", 2);
        String next = story.ask("carol", 2);
        cluster.advance(ofMinutes(15));
        assertThat(story.loans()).hasSize(1);
        assertThat(story.whyNot(carol)).isEqualTo("not-applied: lend is being undone");
        assertThat(story.whyNot(next)).startsWith("over-share");

        cluster.queue().setFencesLeak(false);
        List.of("5", "6", "7", "8").forEach(cluster.queue()::finish);
        story.restartEngine();
        cluster.advance(ofSeconds(15));
        assertThat(story.suspended()).isEmpty();
        assertThat(story.whyNot(carol)).startsWith("back-off");

        cluster.advance(ofMinutes(2));
        assertThat(story.loans()).extracting(loan -> loan.subject().node()).containsExactly("n1", "n2");
        assertThat(story.state(carol)).isEqualTo(JobState.RUNNING);
    }

    @Test
    void loansThatKeepFailingComeEverMoreSlowly() {
        story.submit("carol", 1);
        cluster.services().refuseToEnforce("the bus is not authenticated");
        cluster.advance(ofMinutes(35));

        Instant first = story.loans().get(0).time();
        assertThat(story.loans())
                .extracting(loan -> Duration.between(first, loan.time()).toMinutes())
                .containsExactly(0L, 1L, 3L, 7L, 15L, 31L);
    }

    @Test
    void aVictimSuspendedOnlyOnPaperIsReportedAndStoppedAgain() {
        story.ask("carol", 1);
        cluster.advance(ofMinutes(2));
        assertThat(story.decided(Action.SUSPEND)).isEmpty();
        String victim = story.suspended().get(0);

        cluster.wake(victim);
        cluster.advance(ofMinutes(5));

        assertThat(story.decided(Action.SUSPEND)).singleElement().satisfies(again -> {
            assertThat(again.subject().job()).isEqualTo(victim);
            assertThat(again.loan()).isEqualTo(story.loans().get(0).loan());
        });
        assertThat(story.decided(Action.NOTIFY))
                .filteredOn(notice -> notice.subject().user() == null)
                .extracting(Decision::code)
                .containsExactly("suspended-on-paper");
        assertThat(cluster.changesTo(victim)).containsExactly(Change.SUSPENDED, Change.SUSPENDED);
    }

    @Test
    void whileAVictimWillNotStopItsNodeLendsNothingAndTheTriesSlowDown() {
        story.exempt(Exemption.Scope.NODE, "n2");
        story.ask("carol", 1);
        String victim = story.suspended().get(0);
        String next = null;
        for (int second = 0; second < 600; second++) {
            cluster.wake(victim);
            cluster.advance(ofSeconds(1));
            next = second == 60 ? story.submit("carol", 1) : next;
        }

        assertThat(story.whyNot(next)).startsWith("suspension-fails");
        assertThat(story.decided(Action.SUSPEND)).hasSize(4);
    }

    @Test
    void afterMaxLoanTheAdminIsToldOnceAndTheVictimsOwnersUntilItReachesThem() {
        cluster.reload(LoanStory.yaml("max-loan: 10m"));
        String carol = story.ask("carol", 2);
        cluster.advance(ofMinutes(9));
        assertThat(cluster.decisions()).noneMatch(decision -> decision.code().equals("loan-overdue"));

        cluster.advance(ofMinutes(5));
        story.restartEngine();
        cluster.advance(ofMinutes(20));

        List<Subject> told = cluster.decisions().stream()
                .filter(decision -> decision.code().equals("loan-overdue"))
                .map(Decision::subject)
                .toList();
        assertThat(told).filteredOn(subject -> subject.user() == null).hasSize(1);
        assertThat(told.stream().distinct()).extracting(Subject::user).containsExactly(null, "alice", "alice");
        // This site has no mail and a suspended job takes no notice, so those two are tried again, ever more rarely.
        assertThat(told).filteredOn(subject -> subject.user() != null).hasSize(2 * 5);
        assertThat(story.state(carol)).isEqualTo(JobState.RUNNING);
    }

    @Test
    void aSiteCanRecallInsteadAndTheBorrowerGoesOnWhenTheVictimsEnd() {
        cluster.reload(LoanStory.yaml("max-loan: 10m, after-max-loan: recall"));
        String carol = story.ask("carol", 2);
        List<String> victims = story.suspended();
        cluster.advance(ofMinutes(20));

        assertThat(story.suspended()).containsExactly(carol);
        assertThat(story.decided(Action.RECALL)).hasSize(1);
        assertThat(cluster.outputOf(carol)).singleElement().asString().contains("suspended in its turn");

        victims.forEach(cluster.queue()::finish);
        cluster.advance(ofSeconds(20));
        assertThat(story.state(carol)).isEqualTo(JobState.RUNNING);
    }

    @Test
    void anExemptBorrowerIsNotRecalledButTheAdminIsTold() {
        cluster.reload(LoanStory.yaml("max-loan: 1m, after-max-loan: recall"));
        story.exempt(Exemption.Scope.USER, "carol");
        String carol = story.ask("carol", 2);
        cluster.advance(ofMinutes(3));

        assertThat(story.whyNot(carol)).startsWith("exempt");
        assertThat(story.decided(Action.RECALL)).isEmpty();
        assertThat(story.decided(Action.NOTIFY))
                .anyMatch(notice -> notice.subject().user() == null);
    }

    @Test
    void aBorrowerThatIsUnsafeToStopIsNotRecalled() {
        cluster.reload(LoanStory.yaml("max-loan: 10m, after-max-loan: recall"));
        String carol = story.ask("carol", 2);
        cluster.queue().describe(carol, Request.ANY_NODE, List.of(Hazard.WALL_CLOCK));
        cluster.advance(ofMinutes(20));

        assertThat(story.decided(Action.RECALL)).isEmpty();
        assertThat(story.decided(Action.NOTIFY)).extracting(Decision::code).contains("loan-overdue");
    }
}
