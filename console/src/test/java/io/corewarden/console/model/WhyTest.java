package io.corewarden.console.model;

import static io.corewarden.bus.decision.Action.TERMINATE;
import static io.corewarden.bus.decision.Mode.ENFORCE;
import static io.corewarden.bus.decision.Mode.OBSERVE;
import static io.corewarden.bus.state.JobState.QUEUED;
import static io.corewarden.bus.state.JobState.RUNNING;
import static io.corewarden.bus.state.JobState.SUSPENDED;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Loan;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Subject;
import io.corewarden.console.answer.JobDetail;
import io.corewarden.console.ask.Asker;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class WhyTest {
    private final Scene scene = new Scene();

    private JobDetail why(String job) {
        return scene.staff().job(job).orElseThrow();
    }

    @Test
    void aJobThatWasTerminatedIsToldFromSubmissionToItsEnd() {
        Subject job = scene.job("1", "alice", RUNNING, 2, "n1");
        scene.pass(Duration.ofMinutes(10));
        scene.decide("a", TERMINATE, ENFORCE, job, null);
        scene.outcome("a", TERMINATE, job, Outcome.Status.APPLIED);
        scene.gone("1");

        assertThat(why("1").verdict()).isEqualTo("Job 1 has ended. Corewarden terminated it (overuse). It is greedy.");
        assertThat(why("1").timeline())
                .extracting(JobDetail.Event::title)
                .containsExactly("submitted", "started", "overuse: terminate", "terminate applied", "ended");
    }

    @Test
    void neitherADryRunNorAFailureNorAnAdminsDeedIsToldAsOurs() {
        scene.decide("a", TERMINATE, OBSERVE, scene.job("1", "alice", RUNNING, 2, "n1"), null);
        Subject second = scene.job("2", "alice", RUNNING, 2, "n1");
        scene.decide("b", TERMINATE, ENFORCE, second, null);
        scene.outcome("b", TERMINATE, second, Outcome.Status.FAILED);
        scene.job("3", "alice", SUSPENDED, 2, "n1");

        assertThat(why("1").verdict()).contains("has not touched it", "would have terminated it");
        assertThat(why("2").verdict()).contains("the outcome is: failed").doesNotContain("terminated");
        assertThat(why("3").verdict()).contains("No suspension by Corewarden");
    }

    @Test
    void bothSidesOfALoanAreExplained() {
        scene.lend();
        Subject first = new Subject("1", "r1", "alice", "n1");
        Subject another = new Subject("5", "r1", "carol", "n1");
        scene.decide("told", Action.NOTIFY, ENFORCE, another, new Loan("l1", "n1", List.of(first, another)));

        assertThat(why("1").verdict()).startsWith("Job 1 is suspended to lend its CPUs in loan l1 on n1");
        assertThat(why("1").timeline())
                .extracting(JobDetail.Event::title)
                .contains("fair-share: suspend for a loan")
                .doesNotContain("fair-share: notify");
        assertThat(why("2").verdict()).startsWith("Job 2 runs on CPUs borrowed in loan l1");
    }

    @Test
    void aWaitingJobGetsTheReasonOfALikeJobAndOfNoOther() {
        scene.engineReports();
        scene.noLoan(scene.job("1", "alice", QUEUED, 2), "alice is over her share");
        scene.job("2", "alice", QUEUED, 2);
        scene.job("3", "alice", QUEUED, 4);
        scene.job("4", "bob", QUEUED, 2);

        assertThat(why("1").verdict()).isEqualTo("Job 1 is waiting. It gets no loan: alice is over her share.");
        assertThat(why("2").verdict()).contains("over her share", "recorded for job 1");
        assertThat(why("3").reasons()).isEmpty();
        assertThat(why("4").verdict()).contains("No reason is on record");

        scene.steeredBy("carol", Asker.Role.OPERATOR).pause("");
        assertThat(why("4").verdict()).contains("paused, by carol");
    }
}
