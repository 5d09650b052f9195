package io.corewarden.server.faults;

import static io.corewarden.server.faults.Patiently.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What is at stake in one fault: a job whose CPU time is being counted, a loan, and a job that breaks a rule. */
final class Round {

    /** About 2% of a CPU, until its file is removed. */
    private static final String METER = """
            exec bash -c 'while [ -e metering ]; do for ((i = 0; i < 6000; i++)); do :; done; sleep 0.5; done; exec sleep 7200'
            """;

    private final Cluster cluster;
    private final Witness witness;
    private final Path metering;
    private final String meter;
    private String borrower;
    private String offender;

    Round(FaultSite site) throws IOException {
        cluster = site.cluster;
        witness = site.witness();
        metering = Files.writeString(cluster.lab.home("bob").resolve("metering"), "");
        meter = cluster.submitBobs("meter", METER);
        cluster.awaitState(meter, "RUNNING");
    }

    Round withLoan() {
        askForLoan();
        awaitLoan();
        return this;
    }

    void askForLoan() {
        borrower = cluster.submitBorrower();
    }

    void awaitLoan() {
        await("a loan, and usage")
                .until(() -> witness.sawApplied(Action.LEND, borrower)
                        && witness.windowsOf(meter).stream().anyMatch(window -> window.cpuSeconds() > 0));
        assertLoanIsOpen();
    }

    void assertLoanIsOpen() {
        cluster.assertLentTo(borrower);
    }

    String borrower() {
        return borrower;
    }

    void endBorrower() {
        cluster.cancel(borrower);
    }

    /** Starts a job that is to be warned and then terminated. */
    String offend() {
        offender = cluster.submitBobs(FaultSite.TERMINATED);
        return offender;
    }

    /** Starts a job under a rule that suspends it, and waits until it has. */
    String suspended(String rule) {
        String job = cluster.submitBobs(rule);
        await("a suspension").until(() -> witness.sawApplied(Action.SUSPEND, job));
        return job;
    }

    /** Sees an offender through every role, from its samples to its end, and then checks every promise. */
    void finish() throws IOException {
        if (offender == null) {
            offend();
        }
        Files.delete(metering);
        endBorrower();
        cluster.awaitState(offender, "CANCELLED");
        assertThat(cluster.noticesTo(offender)).as("warnings in its output").hasSize(1);
        cluster.awaitNothingSuspendedOrFenced();

        Promises promises = new Promises(witness);
        promises.awaitUsageCountedOnce(meter);
        promises.awaitOneOutcomeForEachDecision();
        promises.assertEveryStopFollowedADeliveredWarning();
        promises.assertNobodyIsAccusedOfOveruse();
        assertThat(witness.resultsOf(Action.TERMINATE, offender)).containsOnlyOnce(Outcome.Status.APPLIED);
    }
}
