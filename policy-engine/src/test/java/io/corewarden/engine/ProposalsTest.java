package io.corewarden.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.control.Pause;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.json.DeadLetter;
import io.corewarden.bus.state.JobState;
import io.corewarden.engine.policies.OveruseFactory;
import io.corewarden.engine.proposal.Inbox;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProposalsTest {

    private static final String LADDER =
            "proposals: {idle: {mode: enforce, steps: [{after: 0s, do: notify}, {after: 1m, do: terminate}]}}\n";

    private final Rig rig = new Rig(LADDER, new OveruseFactory());
    private int sent;

    private String proposal(String subject, String more) {
        return "{'id': 'p%d', 'policy': 'idle', 'code': 'idle', 'reason': 'It is 100%% idle.', 'subject': {%s}%s}"
                .formatted(++sent, subject, more)
                .replace('\'', '"');
    }

    private void propose(String job) {
        rig.propose(proposal("'job': '" + job + "'", ""));
    }

    private void repeat(int times, int everySeconds) {
        for (int time = 0; time < times; time++) {
            propose("1");
            rig.advance(everySeconds);
        }
    }

    private List<Outcome> refusals() {
        return rig.on(Topic.OUTCOMES, Outcome.class).stream()
                .filter(outcome -> outcome.status() == Outcome.Status.SKIPPED)
                .toList();
    }

    private List<DeadLetter> deadLetters() {
        return rig.on(Topic.DEAD_LETTERS, DeadLetter.class);
    }

    @Test
    void anAdmittedPolicyObservesAndItsSubjectIsFilledInFromTheScheduler() {
        rig.configure("proposals: {idle: }");
        rig.propose(proposal("'job': '1'", ", 'evidence': {'used': 0.25}, 'action': 'terminate', 'mode': 'enforce'"));
        rig.advance(1);

        assertThat(rig.decisions()).singleElement().satisfies(decision -> {
            assertThat(decision)
                    .extracting(Decision::policy, Decision::action, Decision::mode, Decision::reason)
                    .containsExactly("idle", Action.NOTIFY, Mode.OBSERVE, "It is 100% idle.");
            assertThat(decision.subject()).isEqualTo(new Subject("1", "r", "alice", "Node01"));
            assertThat(decision.evidence()).isEqualTo(Map.of("used", 0.25, "proposal", "p1"));
        });
    }

    @Test
    void aRepeatedProposalClimbsTheLadderOnlyAfterItsWarning() {
        repeat(5, 15);
        assertThat(rig.actions()).containsExactly(Action.NOTIFY);

        repeat(1, 15);
        assertThat(rig.actions()).containsExactly(Action.NOTIFY, Action.TERMINATE);
        assertThat(refusals()).isEmpty();
    }

    @Test
    void oneProposalConvictsNobodyHoweverLongItHoldsAndItsExpiryClearsTheJob() {
        rig.propose(proposal("'job': '1'", ", 'expires': '2026-01-05T11:10:00+01:00'"));
        rig.advance(650);
        assertThat(rig.actions()).containsExactly(Action.NOTIFY);

        rig.advance(15);
        assertThat(rig.actions()).containsExactly(Action.NOTIFY, Action.ALL_CLEAR);
    }

    @ParameterizedTest
    @CsvSource({"downtime", "pause", "suspension"})
    void timeInWhichTheJobWasNotWatchedDoesNotCount(String gap) {
        repeat(1, 5);
        switch (gap) {
            case "downtime" -> {
                rig.now = rig.now.plusSeconds(90);
                rig.restart();
            }
            case "pause" -> {
                rig.publish(new Pause("root", rig.now, "").toMessage());
                rig.advance(90);
                rig.publish(Message.tombstone(Topic.CONTROL, Pause.KEY));
            }
            default -> {
                rig.list("1", "alice", JobState.SUSPENDED);
                rig.advance(90);
                rig.list("1", "alice", JobState.RUNNING);
            }
        }
        repeat(3, 15);
        assertThat(rig.actions()).containsExactly(Action.NOTIFY);

        repeat(3, 15);
        assertThat(rig.actions()).containsExactly(Action.NOTIFY, Action.TERMINATE);
    }

    @ParameterizedTest(name = "{2}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            exemptions: [{user: alice, until: 2030-01-01}] | 'job': '1'                  | user alice is exempt
            exemptions: [{user: alice, until: 2030-01-01}] | 'job': '1', 'user': 'bob'   | job 1 is not bob's
            exemptions: [{node: node01, until: 2030-01-01}]| 'node': 'NODE01.lab'        | node node01 is exempt
            rails: {paused: true}                          | 'user': 'alice'             | paused by the configuration
            rails: {stand-down-count: 1}                   | 'job': '1'                  | look guilty at once
            rails: {}                                      | 'job': '9'                  | lists no job 9
            rails: {}                                      | 'job': '3'                  | it is queued
            rails: {}                                      | 'job': '1', 'run': 'old'    | another run
            rails: {}                                      | 'node': 'node02'            | lists no node node02
            """)
    void aRefusedProposalIsAnsweredOnceWithTheReason(String yaml, String subject, String reason) throws Exception {
        rig.configure(LADDER + yaml);
        rig.list("3", "carol", JobState.QUEUED);
        rig.propose(proposal(subject, ""));
        rig.advance(2);
        rig.restart();
        rig.advance(2);

        assertThat(rig.decisions()).isEmpty();
        assertThat(rig.on(Topic.OUTCOMES)).hasSize(1);
        Outcome answer = Outcome.read(rig.on(Topic.OUTCOMES).get(0));
        assertThat(answer.decision()).isEqualTo("proposal/p1");
        assertThat(answer.status()).isEqualTo(Outcome.Status.SKIPPED);
        assertThat(answer.detail()).contains(reason);
    }

    @Test
    void theBudgetsHoldAndProposalsStillInForceCountWhenManyLookGuilty() {
        rig.configure(LADDER + "rails: {notices-per-minute: 1, stand-down-count: 3}");
        rig.list("3", "carol", JobState.RUNNING);
        for (String job : List.of("1", "2", "3")) {
            propose(job);
            rig.advance(1);
        }

        assertThat(rig.decisions()).hasSize(1);
        assertThat(refusals())
                .extracting(Outcome::detail)
                .satisfiesExactly(
                        detail -> assertThat(detail).contains("budget of 1 notices"),
                        detail -> assertThat(detail).contains("3 of 3 running jobs"));
        assertThat(rig.status("idle").standingDown()).contains("3 of 3");
    }

    @ParameterizedTest
    @CsvSource({"overuse", "operator", "unheard-of"})
    void aProposerCannotSpeakAsAnotherKindOfPolicyOrOneThatIsNotAdmitted(String policy) {
        rig.propose(proposal("'job': '1'", "").replace("\"policy\": \"idle\"", "\"policy\": \"" + policy + "\""));
        rig.advance(1);

        assertThat(rig.decisions()).isEmpty();
        assertThat(refusals().get(0).detail()).contains("does not admit proposals for '" + policy + "'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            overuse: {}                                  | proposals.overuse: this has a name that is taken
            operator: {}                                 | is taken
            Idle Jobs: {}                                | needs another name
            idle: {steps: [{after: 0s, do: terminate}]}  | nothing is stopped without a warning
            idle: {mod: enforce}                         | Did you mean 'mode'?
            """)
    void aSiteCannotAdmitOneOnSuchTerms(String entry, String problem) {
        assertThatThrownBy(() -> rig.configure("proposals:\n  " + entry, new OveruseFactory()))
                .hasMessageContainingAll("site.yaml:2", problem);
    }

    @ParameterizedTest(name = "{2}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'job': '1'     | ,                                      | not a valid Proposal
            'run': 'r'     | ""                                     | subject: name a job
            'job': '1 2'   | ""                                     | with no blanks
            'job': '1'     | , 'code': 'Idle!'                      | code: write
            'job': '1'     | , 'evidence': {'used': null}           | evidence
            'job': '1'     | , 'expires': 1e30                      | expires
            'job': '1'     | , 'evidence': {'used': 1e999}          | finite numbers
            'job': '1'     | , 'expires': 'soon'                    | expires
            'job': '1'     | , 'expires': '2026-01-05T12:00:00Z'    | at most 1h ahead
            'job': '1'     | , 'expires': '2026-01-05T09:59:59Z'    | expired: it held until
            'job': '1'     | , 'advice': 'LONG'                     | oversized
            """)
    void aBadProposalBecomesOneDeadLetterAndTheNextIsHeard(String subject, String more, String cause) {
        rig.propose(proposal(subject, more.replace("LONG", "x".repeat(17_000))));
        propose("2");
        rig.advance(1);
        rig.restart();
        rig.advance(1);

        assertThat(deadLetters())
                .extracting(DeadLetter::topic, DeadLetter::origin)
                .containsExactly(tuple("proposals", "0@0"));
        assertThat(deadLetters().get(0).cause()).contains(cause);
        assertThat(rig.decisions())
                .extracting(decision -> decision.subject().job())
                .containsExactly("2");
    }

    @Test
    void aMissingFieldIsNamed() {
        rig.propose(proposal("'job': '1'", "").replace("reason", "raeson"));
        rig.advance(1);

        assertThat(deadLetters().get(0).cause()).isEqualTo("not a valid Proposal: reason: it is missing");
    }

    @Test
    void aProposalSavedWithAByteOrderMarkAndALineEndIsRead() {
        rig.propose("\uFEFF" + proposal("'job': 1", "") + "\r\n");
        rig.advance(1);

        assertThat(rig.actions()).containsExactly(Action.NOTIFY);
    }

    @Test
    void oneThatWaitedThroughDowntimeHasExpired() {
        rig.propose(proposal("'job': '1'", ", 'expires': '2026-01-05T10:30:00Z'"));
        rig.now = rig.now.plusSeconds(600);
        rig.advance(1);

        assertThat(deadLetters().get(0).cause()).contains("waited more than 2m");
    }

    @Test
    void anEngineThatDiesBeforeItsCommitLeavesTheAnswerToTheNext() {
        propose("9");
        assertThat(rig.tick()).extracting(Message::topic).contains(Topic.OUTCOMES);
        rig.restart();
        rig.advance(3);

        assertThat(refusals()).hasSize(1);
    }

    @Test
    void aStartingEngineWaitsForItsFirstPollButOneThatStandsDownSaysSo() {
        rig.polling = false;
        propose("1");
        rig.advance(5);
        assertThat(refusals()).isEmpty();

        rig.advance(10);
        assertThat(refusals().get(0).detail()).contains("stands down: no poll");
    }

    @Test
    void aFloodIsTakenInPortionsAndCannotPushTheAuditTrailOffItsTopic() {
        for (int count = 0; count < 10_200; count++) {
            propose("9");
        }
        rig.advance(1);
        assertThat(refusals()).hasSize(Inbox.CAPACITY);

        rig.advance(21);
        assertThat(refusals()).hasSize(10_000);
        assertThat(deadLetters()).hasSize(200).allMatch(letter -> letter.cause().contains("lists no job 9"));
    }
}
