package io.corewarden.server.faults;

import static io.corewarden.server.faults.Patiently.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.Topic;
import io.corewarden.bus.decision.Action;
import io.corewarden.server.faults.Wiretap.Fate;
import io.corewarden.server.faults.Wiretap.Hold;
import io.corewarden.testing.NeedsSlurm;
import org.junit.jupiter.api.Test;

/** One real fault for every build. {@link FaultsIT} has the rest. */
@NeedsSlurm
class KilledMidLoanIT {

    @Test
    void theEngineAndTheExecutorAreKilledWithADecisionUncommittedAndALoanOpen() throws Exception {
        try (FaultSite site = new FaultSite()) {
            site.start("broker,aggregator", "engine,executor");
            Round round = new Round(site).withLoan();
            Hold commit = site.holdDecision(1);
            String job = round.offend();
            await("an open transaction").until(commit::hasCaught);

            site.role("engine").kill();
            commit.end(Fate.LOST);
            round.endBorrower();
            site.restart(
                    site.role("engine"),
                    "the job is terminated",
                    () -> site.witness().sawApplied(Action.TERMINATE, job));

            round.finish();
            assertThat(site.witness().abortedOn(Topic.DECISIONS)).isPositive();
        }
    }
}
