package io.corewarden.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import io.corewarden.api.ClusterView;
import io.corewarden.api.Findings;
import io.corewarden.api.JobRun;
import io.corewarden.api.Policy;
import io.corewarden.api.PolicyFactory;
import io.corewarden.api.Settings;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Loan;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.OpenLoan;
import io.corewarden.bus.state.StateChange;
import io.corewarden.bus.usage.NodeUsage;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class GuardTest {

    private static final String SITE = """
            rails: {plugin-timeout: 20s}
            policies:
              faulty:
                mode: enforce
                steps: [{after: 0s, do: notify}, {after: 2s, do: suspend}, {after: 2s, do: hold}]
              sound:
                steps: [{after: 15s, do: notify}]
            """;

    private record Custom(String name, Policy policy) implements PolicyFactory {
        @Override
        public Policy create(Settings settings) {
            return policy;
        }
    }

    private final Semaphore hang = new Semaphore(0);
    private final AtomicInteger calls = new AtomicInteger();
    private volatile Policy then = (view, findings) -> {};
    private final PolicyFactory[] factories = {
        new Custom("faulty", (view, findings) -> {
            calls.incrementAndGet();
            accuse(view, findings, 0);
            then.evaluate(view, findings);
        }),
        new Custom("sound", (view, findings) -> accuse(view, findings, 1))
    };
    private final Rig rig = new Rig(SITE, factories);

    @AfterEach
    void letHungThreadsGo() {
        hang.release(100);
    }

    private static void accuse(ClusterView view, Findings findings, int job) {
        findings.about(view.runningJobs().get(job), "bad").because("It is bad.").report();
    }

    private static int recurse(int depth) {
        return depth < 0 ? 0 : recurse(depth + 1) + 1;
    }

    static Stream<Arguments> misdeeds() {
        return Stream.of(
                misdeed("it threw java.lang.IllegalStateException: a bug?in two lines", (view, findings) -> {
                    throw new IllegalStateException("a bug\nin two lines");
                }),
                misdeed("it threw java.lang.StackOverflowError", (view, findings) -> recurse(0)),
                misdeed(
                        "it threw java.lang.OutOfMemoryError",
                        (view, findings) -> Arrays.fill(new long[Integer.MAX_VALUE], 1)),
                misdeed("more than 250000 findings", (view, findings) -> {
                    JobRun run = view.runningJobs().get(1);
                    while (true) {
                        try {
                            findings.about(run, "again");
                        } catch (RuntimeException e) {
                            throw new AssertionError(e);
                        }
                    }
                }),
                misdeed(
                        "at most 32000 characters",
                        (view, findings) -> findings.about(view.nodes().get(0), "big")
                                .because("Big.")
                                .evidence(
                                        "all",
                                        IntStream.range(0, 99)
                                                .mapToObj(any -> "x".repeat(999))
                                                .toList())
                                .report()),
                misdeed(
                        "a user's name has 1 to 255",
                        (view, findings) -> findings.aboutUser("x".repeat(2 << 20), "big")),
                misdeed(
                        "a finding's code",
                        (view, findings) ->
                                findings.noLoan(view.backlogs().get(0).first(), "x".repeat(2 << 20), "no")),
                misdeed("more than 50000 users and groups", (view, findings) -> {
                    for (int user = 0; user <= 50_000; user++) {
                        findings.aboutUser("user" + user, "made-up")
                                .because("Made up.")
                                .report();
                    }
                }),
                misdeed("a loan that cannot be made", (view, findings) -> {
                    lend(view, findings);
                    lend(view, findings);
                }),
                misdeed("it threw java.lang.IllegalStateException", (view, findings) -> {
                    lend(view, findings);
                    throw new IllegalStateException();
                }));
    }

    private static Arguments misdeed(String reason, Policy policy) {
        return Arguments.of(reason, policy);
    }

    private static void lend(ClusterView view, Findings findings) {
        findings.lend(
                        view.backlogs().get(0).first(),
                        view.nodes().get(0),
                        view.runningJobs().subList(1, 2),
                        "turn")
                .because("It is carol's turn.")
                .propose();
    }

    /** The tick that fails also accuses another job, of which nothing may come. */
    private void failWith(Policy misdeed) {
        rig.list("3", "carol", JobState.QUEUED);
        rig.advance(10);
        assertThat(rig.actions()).containsExactly(Action.NOTIFY, Action.SUSPEND, Action.HOLD);
        then = (view, findings) -> {
            accuse(view, findings, 1);
            misdeed.evaluate(view, findings);
        };
    }

    private void assertDisabledAndUndone(String reason) {
        List<Decision> since = rig.decisions().subList(3, rig.decisions().size());
        assertThat(since)
                .extracting(Decision::policy, Decision::action, Decision::code)
                .containsExactlyInAnyOrder(
                        tuple("faulty", Action.RESUME, "bad"),
                        tuple("faulty", Action.RELEASE, "bad"),
                        tuple("faulty", Action.NOTIFY, "policy-disabled"),
                        tuple("sound", Action.NOTIFY, "bad"));
        assertThat(since)
                .filteredOn(decision -> decision.code().equals("policy-disabled"))
                .allSatisfy(alert -> {
                    assertThat(alert.subject()).isEqualTo(Subject.NONE);
                    assertThat(alert.mode()).isEqualTo(Mode.ENFORCE);
                    assertThat(alert.reason()).contains(reason);
                });
        assertThat(rig.status("faulty").disabled()).contains(reason);
        assertThat(rig.status("faulty").openFindings()).isZero();
        assertThat(rig.status("sound").disabled()).isNull();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("misdeeds")
    void aPluginThatFailsIsDisabledAndUndoneAndTheOthersGoOn(String reason, Policy misdeed) {
        failWith(misdeed);
        rig.advance(20);

        assertDisabledAndUndone(reason);
        assertThat(calls).hasValue(11);
    }

    @Test
    void oneThatHangsIsCalledNoMoreAndWhatItDoesAfterwardsComesToNothing() {
        CompletableFuture<Throwable> afterwards = new CompletableFuture<>();
        failWith((view, findings) -> {
            JobRun run = view.runningJobs().get(1);
            hang.acquireUninterruptibly();
            try {
                findings.about(run, "late").because("Late.").report();
            } catch (Error e) {
                afterwards.complete(e);
            }
        });
        tickImpatiently();
        rig.advance(4);
        assertThat(rig.engine.fault("faulty").orElseThrow().trace()).contains("acquireUninterruptibly");
        hang.release();
        assertThat(afterwards.join()).hasMessageContaining("may no longer be used");
        rig.advance(15);

        assertDisabledAndUndone("has not returned within");
        assertThat(calls).hasValue(11);
    }

    @Test
    void oneLateTickIsDroppedAndForgiven() {
        CompletableFuture<Thread> thread = new CompletableFuture<>();
        failWith((view, findings) -> {
            thread.complete(Thread.currentThread());
            hang.acquireUninterruptibly();
        });
        tickImpatiently();
        then = (view, findings) -> {};
        hang.release();
        await().until(() -> !thread.join().getName().equals("plugin-faulty"));
        rig.advance(10);

        assertThat(rig.status("faulty").disabled()).isNull();
        assertThat(rig.decisions())
                .filteredOn(decision -> decision.policy().equals("faulty"))
                .hasSize(3);
    }

    /** The engine gives up only on a policy that is already where it hangs, however busy the machine. */
    private void tickImpatiently() {
        rig.settings = rig.settings.withPluginTimeout(Duration.ofMillis(500));
        rig.advance(1);
        rig.settings = rig.settings.withPluginTimeout(Duration.ofSeconds(20));
        await().until(hang::hasQueuedThreads);
    }

    @Test
    void aReloadEnablesItAgainAndTheSameFailureIsNotMailedTwice() {
        failWith((view, findings) -> recurse(0));
        rig.advance(1);
        rig.configure(SITE, factories);
        rig.advance(1);
        assertThat(calls).hasValue(12);
        assertThat(rig.decisions())
                .filteredOn(decision -> decision.code().equals("policy-disabled"))
                .hasSize(1);

        then = (view, findings) -> {};
        rig.configure(SITE, factories);
        rig.advance(1);

        assertThat(rig.status("faulty").disabled()).isNull();
        assertThat(rig.status("faulty").openFindings()).isOne();
    }

    @Test
    void aPluginsLoanPassesTheRailsOnceItHasReturned() {
        rig.list("3", "carol", JobState.QUEUED);
        then = GuardTest::lend;
        rig.advance(1);

        assertThat(rig.actions()).contains(Action.LEND);
    }

    @ParameterizedTest
    @CsvSource({"enforce,first", "observe,first second"})
    void ofTwoPoliciesThatWantOneLoanNeitherIsDisabledAndADryRunIsInNobodysWay(String mode, String lenders) {
        Policy lender = (view, findings) -> {
            if (view.loans().isEmpty()) {
                lend(view, findings);
            }
        };
        rig.configure(
                "rails: {plugin-timeout: 20s}\npolicies: {first: {mode: " + mode + "}, second: {mode: enforce}}",
                new Custom("first", lender),
                new Custom("second", lender));
        rig.list("3", "carol", JobState.QUEUED);
        rig.advance(1);

        assertThat(rig.decisions())
                .filteredOn(decision -> decision.action() == Action.LEND)
                .extracting(Decision::policy)
                .containsExactly(lenders.split(" "));
        assertThat(rig.engine.fault("second")).isEmpty();
    }

    @Test
    void aPolicyDoesNotSeeTheDryRunsOfAnother() {
        AtomicInteger seen = new AtomicInteger(-1);
        rig.configure(
                "rails: {plugin-timeout: 20s}",
                new Custom("first", (view, findings) -> {
                    if (view.loans().isEmpty()) {
                        lend(view, findings);
                    }
                }),
                new Custom("second", (view, findings) -> seen.set(view.loans().size())));
        rig.list("3", "carol", JobState.QUEUED);
        rig.advance(3);

        assertThat(rig.actions()).containsOnlyOnce(Action.LEND);
        assertThat(seen).hasValue(0);
    }

    @Test
    void aPluginCannotHaveABystanderStoppedAsIfItWereALoansVictim() {
        Loan terms = new Loan("l1", "Node01", List.of(new Subject("2", "r", "bob", "Node01")));
        OpenLoan loan =
                new OpenLoan(terms, new Subject("4", "r", "carol", "Node01"), Rig.START, OpenLoan.Phase.RUNNING);
        rig.publish(new StateChange.LoanListed("g", loan).toMessage());
        rig.publish(new NodeUsage(
                        "node01",
                        rig.now.minusSeconds(15),
                        rig.now,
                        1,
                        new NodeUsage.Hardware(64, 64, 64, 1, 0, 0),
                        List.of(
                                new NodeUsage.Run("1", "r", "alice", 1, 1, 1, 15, 0, 1, List.of()),
                                new NodeUsage.Run("2", "r", "bob", 1, 1, 1, 15, 0, 1, List.of())),
                        0,
                        0,
                        List.of())
                .toMessage());
        then = (view, findings) -> view.runningJobs()
                .forEach(run -> findings.stopAgain(
                                view.loans().get(0), run.loads().get(0), "awake")
                        .because("It is awake.")
                        .report());
        rig.advance(1);

        assertThat(rig.decisions())
                .filteredOn(decision -> decision.action() == Action.SUSPEND)
                .extracting(decision -> decision.subject().job())
                .containsExactly("2");
    }
}
