package io.corewarden.console.model;

import static io.corewarden.bus.control.Exemption.Scope.JOB;
import static io.corewarden.bus.control.Exemption.Scope.NODE;
import static io.corewarden.bus.control.Exemption.Scope.USER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corewarden.console.answer.Intervention;
import io.corewarden.console.answer.JobDetail;
import io.corewarden.console.answer.Status;
import io.corewarden.console.ask.Asker;
import io.corewarden.console.ask.Paging;
import io.corewarden.console.ask.Period;
import io.corewarden.console.ask.RefusedException;
import io.corewarden.console.ask.RefusedException.Kind;
import io.corewarden.console.ask.Steering;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class OrdersTest {
    private static final Paging PAGE = Paging.first(50);
    private static final Instant TOMORROW = Scene.START.plus(Duration.ofDays(1));

    private final Scene scene = new Scene();
    private final Steering carol = scene.steeredBy("carol", Asker.Role.OPERATOR);

    private List<Intervention> record() {
        return scene.staff().interventions(Period.ALL, PAGE).items();
    }

    private static void assertRefused(Kind kind, ThrowingCallable order) {
        assertThatThrownBy(order)
                .isInstanceOfSatisfying(
                        RefusedException.class,
                        refused -> assertThat(refused.kind()).isEqualTo(kind));
    }

    @Test
    void whoPausedAndExemptedIsOnRecordAfterBothHaveEnded() {
        carol.pause(" an\nupgrade ");
        carol.exempt(NODE, "N1.example.org", null, TOMORROW, "");
        assertThat(scene.staff().status().paused())
                .isEqualTo(new Status.Paused("carol", Scene.START, "an upgrade", false));
        assertThat(scene.staff().exemptions(PAGE).items()).hasSize(1);

        Steering bob = scene.steeredBy("bob", Asker.Role.OPERATOR);
        bob.unpause("");
        bob.endExemption(NODE, "n1", "", "");

        assertThat(scene.staff().status().paused()).isNull();
        assertThat(scene.staff().exemptions(PAGE).items()).isEmpty();
        assertThat(record())
                .extracting(order -> order.by() + " " + order.describe())
                .containsExactly(
                        "bob ended the exemption of node n1",
                        "bob ended the pause",
                        "carol exempted node n1",
                        "carol paused all policies");
    }

    @Test
    void aRecallAndAnExemptionShowOnTheirJobAndTheExemptionExpires() {
        scene.lend();
        carol.recall("l1", "");
        carol.exempt(JOB, "2", null, TOMORROW, "");

        JobDetail job = scene.staff().job("2").orElseThrow();
        assertThat(job.loans().get(0).recallAsked()).isTrue();
        assertThat(job.exemptions()).hasSize(1);
        assertThat(job.timeline())
                .extracting(JobDetail.Event::title)
                .contains("carol asked to recall loan l1 from job 2", "carol exempted job 2");

        scene.pass(Duration.ofDays(1));
        assertThat(scene.staff().job("2").orElseThrow().exemptions()).isEmpty();
    }

    @Test
    void anOrderThatWouldDoNothingIsRefusedAndLeavesNoRecord() {
        scene.engineReports();

        assertRefused(Kind.CONFLICT, () -> carol.unpause(""));
        assertRefused(Kind.NOT_FOUND, () -> carol.recall("l9", ""));
        assertRefused(Kind.NOT_FOUND, () -> carol.endExemption(USER, "alice", null, ""));
        assertRefused(Kind.INVALID, () -> carol.exempt(USER, "alice", "overus", TOMORROW, ""));
        assertRefused(Kind.INVALID, () -> carol.exempt(USER, "alice,bob", null, TOMORROW, ""));
        assertRefused(Kind.INVALID, () -> carol.exempt(USER, " ", null, TOMORROW, ""));
        assertRefused(Kind.INVALID, () -> carol.exempt(USER, "alice", null, Scene.START, ""));
        assertRefused(Kind.INVALID, () -> carol.exempt(USER, "alice", null, Instant.MAX, ""));
        assertRefused(Kind.INVALID, () -> carol.pause("x".repeat(Steering.MAX_REASON + 1)));
        assertThat(record()).isEmpty();
    }

    @Test
    void onlyAnOperatorSteers() {
        scene.lend();
        for (Asker.Role role : List.of(Asker.Role.VIEWER, Asker.Role.USER)) {
            Steering alice = scene.steeredBy("alice", role);
            assertRefused(Kind.FORBIDDEN, () -> alice.pause(""));
            assertRefused(Kind.FORBIDDEN, () -> alice.unpause(""));
            assertRefused(Kind.FORBIDDEN, () -> alice.exempt(USER, "alice", null, TOMORROW, ""));
            assertRefused(Kind.FORBIDDEN, () -> alice.endExemption(USER, "alice", null, ""));
            assertRefused(Kind.FORBIDDEN, () -> alice.recall("l1", ""));
        }
        assertThat(record()).isEmpty();
    }
}
