package io.corewarden.executor.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.corewarden.bus.state.Hazard;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.Node;
import io.corewarden.executor.scheduler.JobStatus.Restraint;
import io.corewarden.executor.scheduler.Lender.Deal;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.testing.NeedsSlurm;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The steps of a loan. */
@NeedsSlurm
class SlurmLenderIT extends OnFullSlurmNode {

    @Test
    void twoLoansTakeOnlyTheirVictimsCoresAndEndApart() throws Exception {
        lab.admin("scontrol", "update", "JobId=" + onCore.get(1), "AdminComment=ticket 7");
        Deal first = open(lab.sbatch("carol", SLEEP, "-c4"), 1, 3);
        String array = lab.sbatch("bob", SLEEP, "--array=4-9");
        assertThat(slurm.poll().jobs()).extracting(Job::id).contains(array + "_4", array + "_[5-9]");
        Deal second = open(array + "_4", 2);

        assertThat(cpusOf(first.borrower())).isEqualTo("2-3,6-7");
        assertThat(cpusOf(second.borrower())).isEqualTo("4-5");
        assertThat(lender.marked())
                .usingRecursiveComparison()
                .ignoringCollectionOrder()
                .isEqualTo(List.of(first, second));
        assertThat(slurm.marked()).isEmpty();
        assertThat(slurm.findJob(onCore.get(1)).orElseThrow().suspension()).isEqualTo(Restraint.OURS);
        assertThat(lender.hasRoomFor(first, onCore.get(1))).isFalse();
        assertThatThrownBy(() -> slurm.resume(job(onCore.get(1)))).hasMessageContaining("part of a loan");

        lab.admin("scancel", onCore.get(0));
        lab.awaitState(queued, "RUNNING");
        assertThat(cpusOf(queued)).isEqualTo("0-1");

        giveBack(first);
        assertThat(lender.marked()).containsExactly(second);
        assertThat(lab.admin("squeue", "-h", "-j", onCore.get(1), "-O", "admin_comment:99"))
                .isEqualTo("ticket 7");
        giveBack(second);
        assertNothingIsLeftAndTheNodeIsFull();
    }

    @Test
    @Tag("slow")
    void aLoanOfEveryCoreIsFencedAtOnceAndCanBeRecalled() throws Exception {
        Deal deal = deal(lab.sbatch("carol", SLEEP, "-c8"), 0, 1, 2, 3);
        assertThat(lender.fence(deal)).isTrue();
        open(deal);

        lender.stop(deal, deal.borrower());
        resumeVictims(deal);
        assertThat(lender.hasRoomFor(deal, deal.borrower())).isFalse();
        onCore.forEach(victim -> lab.admin("scancel", victim));
        until(() -> lender.hasRoomFor(deal, deal.borrower()));
        lender.resume(deal, deal.borrower());
        lender.clear(deal);

        assertThat(lab.stateOf(deal.borrower())).isEqualTo("RUNNING");
        assertNothingIsLeftAndTheNodeIsFull();
    }

    @Test
    @Tag("slow")
    void theListingSaysWhatEachJobNeedsAndAHopelessLoanTouchesNothing() throws Exception {
        String plain = lab.sbatch("carol", SLEEP, "-c2", "--mem=3G", "--constraint=fast&big", "-w", "node01");
        String huge = lab.sbatch("carol", SLEEP, "--mem=15G");
        List<String> blocked = Stream.of(
                        "--begin=now+1hour",
                        "--dependency=afterok:" + queued,
                        "--licenses=solver",
                        "--exclusive",
                        "--constraint=fast|big",
                        "--mem=0")
                .map(option -> lab.sbatch("carol", SLEEP, option))
                .toList();

        Listing listing = slurm.poll();
        assertThat(listing.nodes())
                .extracting(Node::features, Node::elastic, Node::unbookedMemoryBytes)
                .containsExactly(tuple(List.of("fast", "big"), false, 12_000L << 20));
        assertThat(job(plain).request())
                .extracting("memoryBytes", "features", "onlyNodes", "obstacle")
                .containsExactly(3L << 30, List.of("fast", "big"), List.of("node01"), null);
        assertThat(listing.jobs())
                .filteredOn(job -> job.request() != null && job.request().obstacle() != null)
                .extracting(Job::id)
                .containsExactlyInAnyOrderElementsOf(blocked);
        assertThat(listing.jobs()).flatExtracting(Job::hazards).doesNotContain(Hazard.values());

        assertRefused(deal(blocked.get(1), 0), "depends on another job");
        assertRefused(deal(huge, 0), "more memory");
        assertRefused(deal(lab.sbatch("carol", SLEEP, "-c4"), 0), "needs 2 cores");
        slurm.suspend(job(onCore.get(3)), Duration.ofMinutes(5));
        assertRefused(deal(plain, 0), "corewarden-fence-node01 has all of node01");
        assertThat(lender.marked()).isEmpty();
    }
}
