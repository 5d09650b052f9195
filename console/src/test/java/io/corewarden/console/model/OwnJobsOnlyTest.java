package io.corewarden.console.model;

import static io.corewarden.console.model.Scene.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corewarden.bus.Topic;
import io.corewarden.bus.control.Exemption;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Loan;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.engine.Refusal;
import io.corewarden.bus.json.Json;
import io.corewarden.bus.share.PoolShares;
import io.corewarden.bus.state.JobState;
import io.corewarden.console.ask.Asker;
import io.corewarden.console.ask.DecisionQuery;
import io.corewarden.console.ask.JobQuery;
import io.corewarden.console.ask.NodeQuery;
import io.corewarden.console.ask.Paging;
import io.corewarden.console.ask.Period;
import io.corewarden.console.ask.Questions;
import io.corewarden.console.ask.RefusedException;
import io.corewarden.console.ask.Steering;
import io.corewarden.console.ask.UserQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OwnJobsOnlyTest {
    private static final Paging PAGE = Paging.first(50);

    private final Scene scene = new Scene();

    @BeforeEach
    void aliceAndBobShareANodeAndALoan() {
        scene.node("n1", 4);
        scene.lend();
        scene.measure("n1", run("1", "alice", 2, 9), run("2", "bob", 2, 9));
        for (Subject job : List.of(new Subject("1", "r1", "alice", "n1"), new Subject("2", "r1", "bob", "n1"))) {
            scene.find(job, "It runs " + job.user() + "s-program.");
            scene.decide("about" + job.job(), Action.NOTIFY, Mode.ENFORCE, job, null);
        }
        scene.polled("cannot read the line of bob and alice");
        Subject bobs = new Subject("2", "r1", "bob", "n1");
        scene.send(Json.message(
                Topic.ENGINE_STATE,
                Refusal.TABLE + "/2",
                new Refusal(scene.now, "operator", bobs, Refusal.Rail.EXEMPT, "user alice is exempt", null)));
        List<PoolShares.Owner> owners = Stream.of("alice", "bob")
                .map(user -> new PoolShares.Owner(user, false, List.of(), 1, 2, 2, 0))
                .toList();
        scene.send(new PoolShares(scene.now, "all", 4, owners).toMessage());
    }

    private static String allThatIsToldTo(Questions questions) {
        List<Object> answers = new ArrayList<>(List.of(
                questions.status(),
                questions.findings(PAGE),
                questions.jobs(JobQuery.ALL, PAGE),
                questions.users(UserQuery.ALL, PAGE),
                questions.shares(null, Period.ALL, PAGE),
                questions.loans(PAGE),
                questions.decisions(DecisionQuery.ALL, PAGE)));
        for (String user : List.of("alice", "bob")) {
            answers.add(questions.decisions(DecisionQuery.about(null, user, "n1"), PAGE));
            answers.add(
                    questions.jobs(new JobQuery(user, null, null, null, null, false, JobQuery.Sort.ID, false), PAGE));
        }
        for (String job : List.of("1", "2")) {
            questions.job(job).ifPresent(answers::add);
            questions.usage(job, null, Period.ALL, PAGE).ifPresent(answers::add);
            questions.usage(job, "r1", Period.ALL, PAGE).ifPresent(answers::add);
            questions.decision("about" + job).ifPresent(answers::add);
            answers.add(questions.decisions(DecisionQuery.about(job, null, null), PAGE));
        }
        questions.decision("lend").ifPresent(answers::add);
        return Json.text(answers);
    }

    @ParameterizedTest
    @CsvSource({"alice,bob,2", "bob,alice,1"})
    void noAnswerNamesTheOtherUserOrTheirJobOrProgram(String user, String other, String othersJob) {
        String job = "\"job\":\"" + othersJob + "\"";
        assertThat(allThatIsToldTo(scene.staff())).contains(other + "s-program", job);

        assertThat(allThatIsToldTo(scene.seenBy(user)))
                .contains(user + "s-program", "In loan l1")
                .doesNotContain(other, job);

        scene.gone(othersJob);
        assertThat(allThatIsToldTo(scene.seenBy(user))).doesNotContain(other, job);
    }

    @Test
    void whatOperatorsWriteIsForStaff() {
        Steering admin = scene.steeredBy("admin", Asker.Role.OPERATOR);
        admin.pause("alice is at it again");
        admin.exempt(Exemption.Scope.QUEUE, "main", null, scene.now.plusSeconds(60), "for alice to measure");
        Subject bobs = new Subject("2", "r1", "bob", "n1");
        scene.send(Json.message(
                Topic.ENGINE_STATE,
                Refusal.TABLE + "/2",
                new Refusal(scene.now, "overuse", bobs, Refusal.Rail.PAUSED, "alice is at it again", null)));

        assertThat(allThatIsToldTo(scene.staff())).contains("at it again", "to measure");
        assertThat(allThatIsToldTo(scene.seenBy("bob")))
                .contains("\"by\":\"admin\"")
                .doesNotContain("alice");
    }

    @Test
    void notEvenACursorTellsWhichJobSharedALoan() {
        Loan loan = new Loan("l1", "n1", List.of(new Subject("1", "r1", "alice", "n1")));
        scene.decide("recall", Action.RECALL, Mode.ENFORCE, new Subject("2", "r1", "bob", "n1"), loan);
        Questions bob = scene.seenBy("bob");

        assertThat(bob.decisions(DecisionQuery.about("1", null, null), Paging.first(1)))
                .isEqualTo(bob.decisions(DecisionQuery.about("no such job", null, null), Paging.first(1)));
        assertThat(bob.decisions(DecisionQuery.about("2", null, null), PAGE).items())
                .hasSize(3);
    }

    @Test
    void aJobIdThatIsUsedAgainDoesNotOpenItsPastToTheNewOwner() {
        scene.gone("1");
        scene.job("1", "carol", JobState.QUEUED, 1);

        assertThat(allThatIsToldTo(scene.seenBy("carol")))
                .contains("carols-job")
                .doesNotContain("alice", "bob");
    }

    @Test
    void whatIsAboutEverybodyIsForbidden() {
        Questions bob = scene.seenBy("bob");
        for (ThrowingCallable question : List.<ThrowingCallable>of(
                bob::heatMap,
                () -> bob.nodes(NodeQuery.ALL, PAGE),
                () -> bob.node("n1", Period.ALL),
                () -> bob.exemptions(PAGE),
                () -> bob.interventions(Period.ALL, PAGE))) {
            assertThatThrownBy(question)
                    .isInstanceOfSatisfying(
                            RefusedException.class,
                            refused -> assertThat(refused.kind()).isEqualTo(RefusedException.Kind.FORBIDDEN));
        }
    }
}
