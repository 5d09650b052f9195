package io.corewarden.executor.pbs;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.executor.pbs.Gate.Position;
import io.corewarden.executor.pbs.Mark.Lent;
import io.corewarden.executor.pbs.Mark.Stopped;
import io.corewarden.executor.scheduler.SchedulerException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Job 145 is a parked victim that needs two of node01's eight CPUs. Job 141 runs on two, and job 140 on one. */
class GateTest {
    private static final String VICTIM = "145.node01";

    @ParameterizedTest(name = "{3}")
    @CsvSource(delimiter = '|', textBlock = """
            141.node01 | 8 | OPEN | the borrower's end will make room
            140.node01 | 7 | AJAR | the borrower is narrower, and the spare CPU is kept
            1.node01   | 7 | SHUT | the borrower has gone, and narrow jobs would starve the victim
            1.node01   | 6 | OPEN | the victim fits, and PBS resumes none on an offline node
            """)
    void aNodeIsFencedOnlyAsFarAsAVictimNeeds(String borrower, int booked, Position wanted, String why)
            throws SchedulerException {
        Canned pbs = new Canned();
        pbs.editVnode("node01", vnode -> vnode.replace("assigned.ncpus = 8", "assigned.ncpus = " + booked));
        Cluster cluster = new Cluster(new Client(pbs, new PbsSettings(null, null), Map.of()));
        Map<String, PbsJob> jobs = cluster.jobs(List.of(VICTIM, borrower));
        Comment marks = new Comment(
                "",
                List.of(
                        new Lent("a", borrower, List.of(), false),
                        new Stopped(VICTIM, jobs.get(VICTIM).run(), "a", false, true)));

        Gate gate = Gate.of(cluster.host("node01").orElseThrow().natural(), marks, jobs);

        assertThat(gate.position()).as(why).isEqualTo(wanted);
    }
}
