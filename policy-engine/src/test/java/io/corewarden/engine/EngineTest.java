package io.corewarden.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.control.Pause;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Node;
import io.corewarden.bus.state.StateChange;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.engine.settings.EngineSettings;
import io.corewarden.engine.settings.SettingsFile;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Record by record. Whole stories are told on the simulator. */
class EngineTest {

    private static final EngineSettings SETTINGS =
            EngineSettings.read(SettingsFile.parse("test", """
            policies:
              overuse:
                mode: enforce
                steps: [{after: 0s, do: notify}, {after: 15s, do: requeue}, {after: 15s, do: terminate}]
              stray:
                steps: [{after: 0s, do: notify}]
                ignore-users: backup
            exemptions: [{user: carol, policy: overuse, until: 2030-01-01}]
            """).root());

    private Instant now = Instant.parse("2026-01-05T10:00:00Z");
    private final Clock clock = ((InstantSource) () -> now).withZone(ZoneOffset.UTC);
    private final Engine engine = new Engine("lab", clock, () -> SETTINGS);

    @BeforeEach
    void twoJobsRunOnOneNode() throws Exception {
        accept(new StateChange.NodeListed("g1", new Node("Node01", 64, true, List.of())));
        accept(listed("g1", "1"));
        accept(listed("g1", "2"));
        polled("g1", 2);
    }

    private StateChange listed(String generation, String id) {
        Job.Run run = new Job.Run("r", id, now, List.of(new Job.Placement("Node01", 1)));
        return new StateChange.JobListed(
                generation, new Job(id, "n", "alice", null, null, null, "q", JobState.RUNNING, 1, now, run));
    }

    private void accept(StateChange change) throws Exception {
        engine.accept(change.toMessage());
    }

    private void polled(String generation, int jobs) throws Exception {
        accept(new StateChange.Polled(generation, now, now.plusSeconds(15), jobs, 1, null));
    }

    private static NodeUsage.Run run(String job, double granted, double used, double demand) {
        return new NodeUsage.Run(job, "r", "alice", granted, used, demand, 0, 0, 1, List.of());
    }

    private void measured(Instant end, double unattributed, List<NodeUsage.Stray> strays, NodeUsage.Run... runs)
            throws Exception {
        NodeUsage.Hardware hardware = new NodeUsage.Hardware(64, 64, 64, 2, 0, 0);
        engine.accept(
                new NodeUsage("node01", end.minusSeconds(15), end, 1, hardware, List.of(runs), 0, unattributed, strays)
                        .toMessage());
    }

    private void greedy() throws Exception {
        measured(now, 0, List.of(), run("1", 1, 4, 4));
    }

    private List<Decision> tick() throws Exception {
        List<Decision> decisions = new ArrayList<>();
        for (Message message : engine.tick()) {
            if (message.topic() == Topic.DECISIONS) {
                decisions.add(Decision.read(message));
            }
        }
        return decisions;
    }

    private void answer(Decision decision, Outcome.Status status) throws Exception {
        engine.accept(
                new Outcome(decision.id(), now, decision.action(), decision.subject(), status, "").toMessage("lab"));
    }

    /** Answers everything for ten minutes: notices as applied, the rest with {@code status}. */
    private List<Action> climb(Outcome.Status notices, Outcome.Status others) throws Exception {
        List<Action> actions = new ArrayList<>();
        for (int window = 0; window < 40; window++) {
            now = now.plusSeconds(15);
            polled("g1", 2);
            greedy();
            for (Decision decision : tick()) {
                actions.add(decision.action());
                answer(decision, decision.action() == Action.NOTIFY ? notices : others);
            }
        }
        return actions;
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(textBlock = """
            # case,                              granted, used, demand, neighbour of 4 CPUs: used, demand, outside, code
            at the limit of use,                      10, 11.5,   11.5,   4,   4,   0,
            just over it,                             10, 11.6,   11.6,   4,   4,   0, uses-more
            a little over while a neighbour is short, 10, 11.2,   11.2,   3,   4,   0, uses-more
            less than that,                           10, 11.1,   11.1,   3,   4,   0,
            a little over beside an idle neighbour,   10, 11.2,   11.2,   1, 1.5,   0,
            at the limit of demand,                   10,   10,     14,   4,   4,   0,
            just over it,                             10,   10,   14.1,   4,   4,   0, wants-more
            getting 85% of its grant,                 10,  8.5,     40,   4,   4,   0, wants-more
            getting less,                             10,  8.4,     40,   4,   4,   0,
            beside a job that oversteps,              10,   10,     40, 4.6, 4.6,   0,
            beside a stray,                           10,   10,     40,   4,   4, 0.6,
            beside the usual daemons,                 10,   10,     40,   4,   4, 0.4, wants-more
            """)
    void overuseIsDrawnWhereTheManualSays(
            String name,
            double granted,
            double used,
            double demand,
            double theirUse,
            double theirDemand,
            double outside,
            String code)
            throws Exception {
        measured(now, outside, List.of(), run("1", granted, used, demand), run("2", 4, theirUse, theirDemand));

        assertThat(tick().stream()
                        .filter(decision -> decision.subject().job().equals("1"))
                        .map(Decision::code))
                .as(name)
                .containsExactlyElementsOf(code == null ? List.of() : List.of(code));
    }

    @Test
    void onlyOrdinaryUsersWhoBurnEnoughAreStrays() throws Exception {
        measured(
                now,
                9,
                List.of(
                        new NodeUsage.Stray("root", 0, 4, 4, List.of()),
                        new NodeUsage.Stray("backup", 1500, 2, 2, List.of()),
                        new NodeUsage.Stray("bob", 1002, 0.4, 3, List.of()),
                        new NodeUsage.Stray("carol", 1003, 0.5, 0.5, List.of())));

        assertThat(tick()).extracting(decision -> decision.subject().user()).containsExactly("carol");
    }

    @ParameterizedTest
    @CsvSource({"-46", "46"})
    void aWindowFromLongAgoOrFromTheFutureIsNotJudged(int seconds) throws Exception {
        measured(now.plusSeconds(seconds), 0, List.of(), run("1", 1, 4, 4));

        assertThat(tick()).isEmpty();
    }

    @Test
    void itStandsDownWhenPollsStop() throws Exception {
        now = now.plusSeconds(61);
        greedy();

        assertThat(tick()).isEmpty();
        assertThat(engine.standingDown().orElseThrow()).contains("is the executor running?");
    }

    @Test
    void itStandsDownWhenPartOfAListingIsMissing() throws Exception {
        polled("g1", 3);
        greedy();

        assertThat(tick()).isEmpty();
        assertThat(engine.standingDown().orElseThrow()).contains("listing was lost");
    }

    @Test
    void aPollIsSeenOnlyOnceItsMarkerHasArrived() throws Exception {
        accept(listed("g1", "3"));
        measured(now, 0, List.of(), run("3", 1, 4, 4));
        assertThat(tick()).isEmpty();

        polled("g1", 3);

        assertThat(tick()).hasSize(1);
    }

    @Test
    void aJobThatEndedWhileTheExecutorWasDownDoesNotLinger() throws Exception {
        accept(new StateChange.NodeListed("g2", new Node("Node01", 64, true, List.of())));
        accept(listed("g2", "2"));
        polled("g2", 1);
        greedy();

        assertThat(tick()).isEmpty();
        assertThat(engine.standingDown()).isEmpty();
    }

    @Test
    void aDecisionStaysPendingUntilAPollBegunAfterItsOutcome() throws Exception {
        greedy();
        answer(tick().get(0), Outcome.Status.APPLIED);
        polled("g1", 2);
        for (int window = 0; window < 3; window++) {
            now = now.plusSeconds(15);
            greedy();
            assertThat(tick()).isEmpty();
        }

        polled("g1", 2);
        assertThat(tick()).isEmpty();
        now = now.plusSeconds(15);
        greedy();

        assertThat(tick()).extracting(Decision::action).containsExactly(Action.REQUEUE);
    }

    @Test
    void aNoticeThatWasOnlyObservedIsNoWarning() throws Exception {
        assertThat(climb(Outcome.Status.OBSERVED, Outcome.Status.APPLIED)).containsOnly(Action.NOTIFY);
    }

    @Test
    void aStepThatKeepsFailingIsGivenUpForTheNext() throws Exception {
        assertThat(climb(Outcome.Status.APPLIED, Outcome.Status.FAILED))
                .containsExactly(
                        Action.NOTIFY,
                        Action.REQUEUE,
                        Action.REQUEUE,
                        Action.REQUEUE,
                        Action.TERMINATE,
                        Action.TERMINATE,
                        Action.TERMINATE);
    }

    @Test
    void anUnreadablePauseStillPauses() throws Exception {
        assertThatThrownBy(() -> engine.accept(new Message(Topic.CONTROL, Pause.KEY, new byte[] {'x'}, Map.of())))
                .isInstanceOf(UnreadableRecordException.class);
        greedy();

        assertThat(tick()).isEmpty();
    }

    private void relist(String id, String user, JobState state) throws Exception {
        Job.Run run = new Job.Run("r", id, now, List.of(new Job.Placement("Node01", 1)));
        accept(new StateChange.JobListed("g1", new Job(id, "n", user, 1003L, null, null, "q", state, 1, now, run)));
        polled("g1", 2);
    }

    @Test
    void anOwnerWhoseNameCannotBeLookedUpMayBeTheOneWhoIsExempt() throws Exception {
        relist("1", "1003", JobState.RUNNING);
        greedy();

        assertThat(tick()).isEmpty();
    }

    @Test
    void aJobThatIsSuspendedOnlyOnPaperCountsAsCrowding() throws Exception {
        relist("2", "alice", JobState.SUSPENDED);
        measured(now, 0, List.of(), run("1", 10, 10, 40), run("2", 4, 1, 1));

        assertThat(tick()).isEmpty();
    }
}
