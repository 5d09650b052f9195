package io.corewarden.server.faults;

import static io.corewarden.server.faults.Patiently.await;
import static io.corewarden.server.faults.Patiently.measured;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.testing.NeedsSlurm;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A small site: every role in one process, and all their data on one disk. So each fault strikes them all. */
@NeedsSlurm
@Tag("slow")
class OneProcessIT {

    private static final String ROLES = "broker,aggregator,engine,executor,console";

    @Test
    void theServerIsKilledWithALoanOpen() throws Exception {
        try (FaultSite site = FaultSite.onOneDisk()) {
            site.start(ROLES);
            Round round = new Round(site).withLoan();

            site.role(ROLES).kill();
            restart(site, "killed");

            round.assertLoanIsOpen();
            round.finish();
        }
    }

    @Test
    void onAFullDiskItEndsAndBothRestoreAndItsFailingRestartsResumeJobs() throws Exception {
        try (FaultSite site = FaultSite.onOneDisk()) {
            site.start(ROLES);
            Round round = new Round(site).withLoan();
            String sleeper = round.suspended(FaultSite.SUSPENDED_LONG);
            Service server = site.role(ROLES);

            site.disk.fill();
            assertThat(server.program().awaitExit()).isOne();
            assertThat(server.program().err()).contains("No space left");

            // What the process held open has been freed.
            site.disk.fill();
            assertThat(site.run("restore").err()).contains("No space left");
            site.cluster.awaitState(sleeper, "RUNNING");
            site.cluster.cancel(sleeper);
            round.assertLoanIsOpen();

            round.endBorrower();
            assertThat(server.start().program().awaitExit()).isOne();
            assertThat(server.program().err()).contains("broker could not start", "Check the free space");
            site.cluster.awaitNothingSuspendedOrFenced();

            site.disk.free();
            restart(site, "after a full disk");
            round.finish();
        }
    }

    @Test
    void allItsDataIsLostAndTheSchedulersMarksEndTheLoan() throws Exception {
        try (FaultSite site = FaultSite.onOneDisk()) {
            site.start(ROLES);
            Round round = new Round(site).withLoan();
            site.agent.kill();

            site.role(ROLES).kill();
            site.disk.wipe();
            site.role(ROLES).start().awaitReady();

            round.assertLoanIsOpen();
            round.endBorrower();
            site.cluster.awaitNothingSuspendedOrFenced();
        }
    }

    private static void restart(FaultSite site, String after) {
        long began = System.nanoTime();
        Service server = site.role(ROLES).start();
        server.awaitNotReady("DOWN");
        server.awaitReady();
        measured("one process, " + after + ", from its restart until it is ready", began);
        int windows = site.witness().catchUp().windows.size();
        await("a new window").until(() -> site.witness().catchUp().windows.size() > windows);
        measured("one process, " + after + ", from its restart until a window can be read", began);
    }
}
