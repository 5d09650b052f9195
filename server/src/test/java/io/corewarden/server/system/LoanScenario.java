package io.corewarden.server.system;

import static io.corewarden.bus.state.JobState.QUEUED;
import static io.corewarden.bus.state.JobState.RUNNING;
import static io.corewarden.bus.state.JobState.SUSPENDED;
import static io.corewarden.server.system.LoanScenarioLab.HEAD;
import static io.corewarden.server.system.LocalSite.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.Topic;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.state.JobState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/**
 * The starved colleague, on any real scheduler. Alice and bob fill four 2-slot hosts and queue more; carol comes last.
 * No job ends by itself, so one that started out of turn would still be seen running.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
abstract class LoanScenario {

    private static final int HOSTS = 4;

    /** The tests that share a server come first. */
    private static final int WITH_SERVER = 1;

    private enum Recovery {
        RESTART,
        RESTORE
    }

    /** Two to a host, in the hosts' order. */
    private final List<String> running = new ArrayList<>();

    private final List<String> queued = new ArrayList<>();
    private final List<Program> executors = new ArrayList<>();
    private LoanScenarioLab lab;
    private LoanScenarioSite site;
    private String configuration;

    /** A cluster that is ready for loans: any one-time setup has been made. */
    abstract LoanScenarioLab startLab(int hosts, int cpusPerHost) throws Exception;

    /** How many commands of a 2-slot loan have changed something once its first victim is suspended. */
    abstract int changesToFirstSuspension();

    @BeforeAll
    void startTheCluster() throws Exception {
        lab = startLab(HOSTS, 2);
    }

    @AfterEach
    void emptyTheCluster() {
        executors.forEach(Program::close);
        queued.forEach(lab::cancel);
        lab.states().keySet().forEach(lab::cancel);
        eventually()
                .until(() ->
                        lab.states().isEmpty() && (site == null || lab.traces().isEmpty()));
        running.clear();
        queued.clear();
    }

    @AfterAll
    void stopTheCluster() throws IOException {
        stopTheServer();
        if (lab != null) {
            lab.close();
        }
    }

    @Test
    @Order(WITH_SERVER)
    void aThirdUsersTwoSlotJobRunsInThePlaceOfTwoJobsThatThenComeBack() throws Exception {
        lendToCarol(2, true);
    }

    @Test
    @Tag("slow")
    @Order(WITH_SERVER)
    void aSerialBorrowerStopsOnlyOneJob() throws Exception {
        lendToCarol(1, true);
    }

    @Test
    @Tag("slow")
    @Order(WITH_SERVER)
    void aLoanIsMadeWhenNoHostMixesOwners() throws Exception {
        lendToCarol(2, false);
    }

    @Test
    void restoreAloneMendsALoanWhoseExecutorWasKilledBetweenItsSuspensions() throws Exception {
        stopTheServer();
        fill(true);

        assertThat(killAndRecover(changesToFirstSuspension(), 2, Recovery.RESTORE))
                .isTrue();
    }

    @Test
    @Tag("slow")
    void aRestartMendsALoanWhoseExecutorWasKilledAfterAnyStep() throws Exception {
        killAfterEachStep(2, Recovery.RESTART);
    }

    @Test
    @Tag("slow")
    void restoreAloneMendsALoanWhoseExecutorWasKilledAfterAnyStep() throws Exception {
        killAfterEachStep(2, Recovery.RESTORE);
    }

    @Test
    @Tag("slow")
    void aRestartMendsALoanOfPartOfAHostAfterAnyStep() throws Exception {
        killAfterEachStep(1, Recovery.RESTART);
    }

    private void lendToCarol(int cpus, boolean mixed) throws Exception {
        if (site == null) {
            site = new LoanScenarioSite(lab);
        }
        fill(mixed);

        String borrower = lab.submit("carol", cpus, null);
        long submitted = System.nanoTime();
        eventually().until(() -> lab.states().get(borrower) == RUNNING);
        Duration late = Duration.ofNanos(System.nanoTime() - submitted).minus(LoanScenarioSite.WAIT);
        System.out.printf(
                "MEASURED %s: a borrower of %d CPUs started %.1f s after the wait (owners %s)%n",
                getClass().getSimpleName(), cpus, late.toMillis() / 1000.0, mixed ? "mixed" : "apart");

        eventually()
                .untilAsserted(() -> assertThat(site.read(Topic.OUTCOMES, Outcome.class))
                        .filteredOn(outcome -> outcome.action() == Action.LEND
                                && borrower.equals(outcome.subject().job()))
                        .extracting(Outcome::status)
                        .contains(Outcome.Status.APPLIED));
        assertThat(site.read(Topic.DECISIONS, Decision.class))
                .filteredOn(decision -> decision.action() == Action.LEND)
                .as("rest on the agents' measurements")
                .allMatch(decision -> decision.evidence().containsKey("freeMemoryBytes"));
        assertThat(inState(running, SUSPENDED)).hasSize(cpus);
        assertThat(inState(running, RUNNING)).hasSize(running.size() - cpus);
        assertThat(inState(queued, QUEUED)).isEqualTo(queued);

        lab.cancel(borrower);
        eventually().untilAsserted(this::assertAllIsAsItWas);

        lab.cancel(running.get(0));
        eventually()
                .alias("the queue moves again")
                .until(() -> !inState(queued, RUNNING).isEmpty());
    }

    private void killAfterEachStep(int cpus, Recovery recovery) throws Exception {
        stopTheServer();
        fill(true);
        int step = 1;
        while (killAndRecover(step, cpus, recovery)) {
            step++;
        }
        System.out.printf(
                "MEASURED %s: %s after each of %d steps of a loan of %d CPUs%n",
                getClass().getSimpleName(), recovery, step - 1, cpus);
        assertThat(step).isGreaterThan(changesToFirstSuspension());
    }

    /** Gives false if the loan was over in fewer steps. */
    private boolean killAndRecover(int step, int cpus, Recovery recovery) throws Exception {
        LoanScenarioTripwire tripwire = LoanScenarioTripwire.around(lab);
        tripwire.killAfter(step);
        Path file = Files.writeString(
                Files.createTempDirectory(lab.directory(), "site-").resolve("corewarden.yaml"),
                "data-dir: data\n" + lab.yaml(tripwire.directory()));
        String borrower = lab.submit("carol", cpus, null);
        List<String> terms = new ArrayList<>(List.of(lab.hosts().get(0), borrower));
        terms.addAll(running.subList(2 - cpus, 2));

        Program doomed = executor(file, terms);
        eventually().until(() -> !doomed.process().isAlive() || doomed.out().contains("\"status\""));
        if (doomed.process().isAlive()) {
            assertThat(doomed.out()).contains("\"applied\"");
            lab.cancel(borrower);
            eventually().until(() -> !doomed.process().isAlive() || doomed.out().contains("/end\""));
        }
        doomed.close();
        List<String> changes = tripwire.changes();
        if (changes.size() < step) {
            assertThat(doomed.out()).as(doomed.err()).contains("/end\"");
            assertAllIsAsItWas();
            return false;
        }

        String moment = recovery + " after " + changes;
        if (recovery == Recovery.RESTART) {
            Program restarted = executor(file, List.of()).awaitText(LoanScenarioExecutor.STARTED);
            eventually()
                    .alias(moment)
                    .until(() -> lab.states().get(borrower) == RUNNING
                            || lab.traces().isEmpty());
            lab.cancel(borrower);
            eventually().alias(moment).untilAsserted(this::assertAllIsAsItWas);
            restarted.close();
        } else {
            restore(file);
            if (lab.states().get(borrower) == RUNNING) {
                assertThat(inState(running, SUSPENDED)).as(moment).hasSize(cpus);
                cancelAndAwait(borrower);
                restore(file);
            }
            eventually().alias(moment).untilAsserted(this::assertAllIsAsItWas);
        }
        cancelAndAwait(borrower);
        return true;
    }

    private void fill(boolean mixed) {
        for (int slot = 0; slot < 2 * HOSTS; slot++) {
            boolean alices = (mixed ? slot : slot / 2) % 2 == 0;
            running.add(lab.submit(alices ? "alice" : "bob", 1, lab.hosts().get(slot / 2)));
        }
        eventually().until(() -> inState(running, RUNNING).equals(running));
        Stream.of("alice", "bob", "alice", "bob").forEach(user -> queued.add(lab.submit(user, 1, null)));
        configuration = lab.configuration();
    }

    private void assertAllIsAsItWas() {
        assertThat(inState(running, RUNNING)).as("running").isEqualTo(running);
        assertThat(lab.traces()).isEmpty();
        assertThat(inState(queued, QUEUED)).as("queued").isEqualTo(queued);
        assertThat(lab.configuration()).isEqualTo(configuration);
    }

    private List<String> inState(List<String> jobs, JobState state) {
        Map<String, JobState> states = lab.states();
        return jobs.stream().filter(job -> states.get(job) == state).toList();
    }

    private void cancelAndAwait(String job) {
        lab.cancel(job);
        eventually().until(() -> !lab.states().containsKey(job));
    }

    private Program executor(Path file, List<String> terms) throws IOException {
        String[] arguments =
                Stream.concat(Stream.of(file.toString()), terms.stream()).toArray(String[]::new);
        Program executor = new Program(
                "executor", lab.command(HEAD, LoanScenarioSite.java(LoanScenarioExecutor.class, arguments)));
        executors.add(executor);
        return executor;
    }

    private void restore(Path file) throws Exception {
        String[] argv = Program.corewarden("restore", "--config=" + file).toArray(String[]::new);
        try (Program restore = new Program("restore", lab.command(HEAD, argv))) {
            restore.succeeds();
        }
    }

    private void stopTheServer() {
        if (site != null) {
            site.close();
            site = null;
        }
    }
}
