package io.corewarden.simulator.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.corewarden.bus.decision.Action;
import io.corewarden.simulator.QuietServices;
import io.corewarden.simulator.replay.Replay.Polls;
import io.corewarden.simulator.result.Comparison;
import io.corewarden.simulator.result.Deed;
import io.corewarden.simulator.result.Figures;
import io.corewarden.simulator.result.HtmlReport;
import io.corewarden.simulator.result.Replayed;
import io.corewarden.simulator.trace.Trace;
import io.corewarden.simulator.trace.TraceJob;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReplayTest {

    @RegisterExtension
    static final QuietServices QUIET = new QuietServices(Level.SEVERE);

    private final List<TraceJob> jobs = new ArrayList<>();

    @Test
    void aColleagueBorrowsAHostAndTheVictimsEndThatMuchLater() {
        submit("alice", 4, 0, 10_000, 1);
        submit("carol", 1, 1_003, 995, 2);

        Comparison comparison = compare(Scenario.of(2, 2));

        Figures baseline = comparison.baseline().figures();
        assertThat(baseline.jobsWithinShare()).isEqualTo(5);
        assertThat(baseline.meanWaitWithinShareSeconds()).isEqualTo(8_997 / 5.0);
        assertThat(baseline.meanTurnaroundSeconds()).isEqualTo((40_000 + 8_997 + 995) / 5.0);
        assertThat(baseline.utilization()).isCloseTo(41_990 / (4 * 10_995.0), within(1e-9));
        assertThat(baseline.suspensions()).isZero();
        // She has waited 30 s at the poll of 1040, and the poll of 2040 finds that her job has ended.
        Figures lent = comparison.corewarden().figures();
        assertThat(user(lent, "carol").meanWaitSeconds()).isEqualTo(37);
        assertThat(lent.suspensions()).isEqualTo(2);
        assertThat(lent.suspendedSeconds().max()).isEqualTo(1_000);
        assertThat(user(lent, "alice").meanTurnaroundSeconds()).isEqualTo(10_500);
    }

    @Test
    @Timeout(value = 2, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aSitesRuleIsEnforcedAndItsDecisionsAreCounted() {
        submit("alice", 1, 0, 36_000, 2);
        submit("alice", 1, 10, 600, 1);

        Comparison comparison = compare(Scenario.of(1, 2, """
                rules:
                  wide:
                    when: job.cpus > 1
                    message: Too wide.
                    steps: [{after: 10m, do: notify}, {after: 20m, do: suspend, for: 5m}, {after: 1h, do: terminate}]
                  idle: {when: job.used < 1, message: Never measured.}
                  cold: {about: node, when: node.used < 1, message: Never measured.}
                  never: {mode: off, when: 'true', message: Switched off.}
                """));

        assertThat(comparison.corewarden().deeds())
                .containsExactly(
                        new Deed("wide", Action.NOTIFY, 1, 1, 1, 1),
                        new Deed("wide", Action.SUSPEND, 1, 1, 1, 1),
                        new Deed("wide", Action.TERMINATE, 1, 1, 1, 1));
        Figures figures = comparison.corewarden().figures();
        assertThat(figures.suspendedSeconds().max()).isEqualTo(300);
        assertThat(comparison.baseline().figures().meanWaitSeconds()).isEqualTo(35_990 / 2.0);
        assertThat(2 * figures.meanWaitSeconds()).isCloseTo(3_900, within(120.0));
        assertThat(figures.utilization()).isBetween(0.8, 0.9);
    }

    @Test
    void theLullBeforeAJobIsNoTimeInBreachAndARequeueIsOnlyCounted() {
        submit("alice", 1, 0, 10, 1);
        submit("bob", 1, 1_000_000, 300, 2);
        submit("carol", 1, 2_000_000, 7_200, 2);

        Comparison comparison = compare(Scenario.of(1, 2, """
                rules:
                  wide:
                    when: job.cpus > 1
                    message: Too wide.
                    steps: [{after: 10m, do: notify}, {after: 20m, do: requeue}]
                """));

        assertThat(comparison.corewarden().deeds())
                .containsExactly(
                        new Deed("wide", Action.NOTIFY, 1, 1, 1, 1), new Deed("wide", Action.REQUEUE, 3, 0, 1, 1));
    }

    @Test
    void victimsGoOnBeforeAnyQueuedJob() {
        submit("alice", 3, 0, 10_000, 1);
        submit("carol", 1, 1_000, 95, 1);

        Figures lent = compare(Scenario.of(1, 2)).corewarden().figures();

        assertThat(lent.suspendedSeconds().max()).isEqualTo(100);
        assertThat(user(lent, "alice").meanWaitSeconds()).isEqualTo(10_000 / 3.0);
    }

    @Test
    void whoeverHasUsedLeastLatelyGoesFirst() {
        submit("alice", 2, 0, 100, 1);
        submit("bob", 1, 50, 100, 1);

        assertThat(user(compare(Scenario.of(1, 1)).baseline().figures(), "bob").meanWaitSeconds())
                .isEqualTo(50);
    }

    @Test
    void aJobThatSpansHostsWaitsForEnoughCpusAndIsNeverAVictim() {
        submit("alice", 1, 0, 100, 1);
        submit("bob", 1, 1, 5_000, 6);
        submit("carol", 1, 1_000, 10, 1);

        Figures lent = compare(Scenario.of(3, 2)).corewarden().figures();

        assertThat(user(lent, "bob").meanWaitSeconds()).isEqualTo(99);
        assertThat(user(lent, "carol").meanWaitSeconds()).isEqualTo(4_100);
        assertThat(lent.suspensions()).isZero();
    }

    @Test
    void aSitesSettingsAreEnforcedWhateverTheirMode() {
        submit("alice", 4, 0, 10_000, 1);
        submit("carol", 3, 1_000, 500, 1);
        String site = "{rails: {paused: true}, policies: {fair-share: {mode: off, wait: 2m, shares: {carol: 3}}}}";

        Figures.User carol = user(compare(Scenario.of(2, 2, site)).corewarden().figures(), "carol");

        assertThat(carol.jobsWithinShare()).isEqualTo(3);
        assertThat(carol.meanWaitSeconds()).isEqualTo(120);
        assertThat(user(compare(Scenario.of(2, 2)).corewarden().figures(), "carol")
                        .jobsWithinShare())
                .isEqualTo(2);
    }

    @Test
    void anExemptUserIsNeverSuspended() {
        submit("alice", 4, 2_000_000_000, 10_000, 1);
        submit("carol", 1, 2_000_001_000, 500, 1);

        Scenario exempting = Scenario.of(2, 2, "exemptions: [{user: alice, until: 2026-01-01}]");

        assertThat(compare(exempting).corewarden().figures().suspensions()).isZero();
        assertThat(exempting.remarks()).singleElement().asString().contains("hold throughout");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "policies: {fair-share: {wait: 0, min-run: 0, shares: {user1: 3}}}",
                "policies: {fair-share: {max-loan: 10m, after-max-loan: recall, also-suspend: [multi-node]}}",
                "{rails: {actions-per-minute: 1}, policies: {fair-share: {wait: 45s, max-suspensions: 1}}}"
            })
    void leavingOutPollsChangesNothing(String site) {
        for (int seed = 1; seed <= 2; seed++) {
            submitAtRandom(new Random(seed));
            Scenario scenario = Scenario.of(4, 4, site);

            Replayed jumping = Replay.run(jobs, scenario, Polls.THAT_MATTER, percent -> {});
            Replayed stepping = Replay.run(jobs, scenario, Polls.ALL, percent -> {});

            assertThat(jumping.figures().suspensions()).isGreaterThan(10);
            assertThat(jumping.figures()).as("seed %d", seed).isEqualTo(stepping.figures());
        }
    }

    @Test
    void theReportKeepsNamesAsTextAndRefersToNothingOutside() {
        submit("<script>{{users}}$1&", 4, 0, 10_000, 1);
        submit("carol", 1, 1_000, 500, 2);

        String page = HtmlReport.of("<img src=x>", compare(Scenario.of(2, 2)));

        assertThat(page)
                .contains("<td>&lt;script&gt;{{users}}$1&amp;</td>", "&lt;img src=x&gt;")
                .doesNotContain("<script", "<img", "://", "NaN");
        assertThat(page.split("<svg", -1)).hasSize(4);
    }

    private void submitAtRandom(Random random) {
        jobs.clear();
        for (int batch = 0; batch < 60; batch++) {
            long time = random.nextInt(40_000);
            String user = "user" + random.nextInt(4);
            for (int left = random.nextInt(8); left >= 0; left--) {
                // A second apart: which of a user's unlike jobs of one second borrows first is left to chance.
                int cpus = 1 + random.nextInt(random.nextInt(6) == 0 ? 6 : 2);
                submit(user, 1, time + left, 1 + random.nextInt(3_000), cpus);
            }
        }
        jobs.sort(Comparator.comparingLong(TraceJob::submitted));
    }

    private void submit(String user, int count, long time, long runSeconds, int cpus) {
        for (int job = 0; job < count; job++) {
            jobs.add(new TraceJob("", user, null, time, runSeconds, cpus));
        }
    }

    private Comparison compare(Scenario scenario) {
        return Replay.compare(new Trace("a test", jobs, List.of()), scenario, progress -> {});
    }

    private static Figures.User user(Figures figures, String name) {
        return figures.users().stream()
                .filter(user -> user.user().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
