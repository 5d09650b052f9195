package io.corewarden.executor.gridengine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.corewarden.bus.decision.Loan;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.Hazard;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.Job.Placement;
import io.corewarden.bus.state.JobState;
import io.corewarden.executor.check.Check;
import io.corewarden.executor.command.ChildProcesses;
import io.corewarden.executor.command.Commands;
import io.corewarden.executor.scheduler.JobStatus;
import io.corewarden.executor.scheduler.JobStatus.Restraint;
import io.corewarden.executor.scheduler.Lender;
import io.corewarden.executor.scheduler.Lender.Deal;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.testing.GridEngineLab;
import io.corewarden.testing.NeedsGridEngine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What is Grid Engine's own, beyond {@link GridEngineContractIT}, on a real cell of two 2-slot hosts. */
@NeedsGridEngine
class GridEngineIT {

    private static final String SLEEP = "exec sleep 3600";
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private static GridEngineLab lab;
    private static GridEngineSettings settings;
    private static Setup setup;

    private final List<String> afterwards = new ArrayList<>();
    private GridEngineScheduler scheduler;
    private Lender lender;

    @BeforeAll
    static void startTheCell() throws Exception {
        lab = GridEngineLab.up(2, 2);
        settings = new GridEngineSettings(lab.binDirectory(), null, null);
        setup = new Setup(new ChildProcesses(PATIENCE), settings, Map.of());
        setup.make();
    }

    @AfterAll
    static void stopTheCell() throws Exception {
        lab.close();
    }

    @BeforeEach
    void startTheAdapter() {
        scheduler = new GridEngineScheduler(new ChildProcesses(PATIENCE), settings, Map.of());
        lender = scheduler.lender().orElseThrow();
    }

    @AfterEach
    void emptyTheCell() throws SchedulerException {
        lab.run("head", "root", "qdel", "-f", "-u", "*");
        await().atMost(PATIENCE).until(() -> lab.states().isEmpty());
        for (Deal deal : lender.marked()) {
            lender.clear(deal);
        }
        for (String job : scheduler.marked()) {
            scheduler.unmark(job);
        }
        afterwards.forEach(line -> lab.admin("sh", "-c", line));
    }

    @Test
    void arraysParallelJobsAndAwkwardBytesAreListedAsTheyAre() throws SchedulerException {
        lab.load("-Ap", lab.admin("qconf", "-sp", "smp").replace("smp", "mpi").replace("$pe_slots", "$fill_up") + "\n");
        configure("qconf -aattr queue pe_list mpi all.q", "qconf -dattr queue pe_list mpi all.q");
        String spread = lab.qsub("alice", SLEEP, "-pe", "mpi", "3", "-l", "h_rt=9000");
        lab.awaitState(spread, "r");
        String array = lab.qsub("bob", SLEEP, "-t", "1-3");
        lab.awaitState(array + ".1", "r");
        String picky = lab.qsub("carol", SLEEP, "-pe", "sm*", "2", "-l", "h=node02,h_vmem=1G");
        String impossible = lab.qsub("carol", SLEEP, "-l", "arch=sparc");
        String later = lab.qsub("carol", SLEEP, "-a", "203701010000");
        String submit = "qsub -terse -b y -l \"arch=$(printf 'x\\001\\351</state>')\" -v \"V=$(printf '\\033')\" true";
        String awkward = lab.run("head", "bob", "sh", "-c", submit).output().strip();

        Listing listing = scheduler.poll();

        assertThat(listing.problems()).isEmpty();
        assertThat(listed(listing, spread).run().placements())
                .extracting(Placement::cpus)
                .containsExactlyInAnyOrder(2, 1);
        assertThat(listed(listing, spread).hazards()).contains(Hazard.MULTI_NODE, Hazard.WALL_CLOCK);
        assertThat(listed(listing, array + ".1").hazards()).isEmpty();
        assertThat(listed(listing, array + ".1").group()).isEqualTo("bob");
        assertThat(listed(listing, array + ".2").request().obstacle()).isNull();
        assertThat(listed(listing, picky).request().onlyNodes()).containsExactly("node02");
        assertThat(listed(listing, picky).request().memoryBytes()).isEqualTo(2L << 30);
        assertThat(listed(listing, impossible).request().obstacle()).contains("no open queue");
        assertThat(listed(listing, later).request().obstacle()).contains("2037");
        assertThat(listed(listing, awkward))
                .extracting(Job::user, Job::state, Job::cpus)
                .containsExactly("bob", JobState.QUEUED, 1);

        configure("qconf -mattr queue h_rt 99999 all.q", "qconf -mattr queue h_rt INFINITY all.q");
        assertThat(listed(scheduler.poll(), array + ".1").hazards()).containsExactly(Hazard.WALL_CLOCK);
    }

    @Test
    void aHoldReachesOneTaskAndKeepsTheSetupFromBeingRemoved() throws SchedulerException {
        String array = lab.qsub("alice", SLEEP, "-t", "1-3", "-a", "203701010000");

        scheduler.hold(job(array + ".1"));
        lab.admin("qhold", "-h", "o", array + ".2");

        assertThat(status(array + ".1").hold()).isEqualTo(Restraint.OURS);
        assertThat(status(array + ".2").hold()).isEqualTo(Restraint.THEIRS);
        assertThat(status(array + ".3").hold()).isEqualTo(Restraint.NONE);
        assertThatThrownBy(setup::remove).isInstanceOf(RefusedException.class);
    }

    @Test
    void theCheckupFindsEachSettingThatIsInTheWayOfLoans() throws SchedulerException {
        GridEngineCheckup checkup = new GridEngineCheckup(new ChildProcesses(PATIENCE), settings, Map.of());
        assertThat(checkup.loans()).isEmpty();

        String table = lab.admin("qconf", "-sc") + "\n";
        lab.load("-Mc", table + "ram ram MEMORY <= YES YES 0 0\n");
        configure("qconf -mattr queue h_rt 99999 all.q", "qconf -mattr queue h_rt INFINITY all.q");
        setup.remove();
        lab.admin("qconf", "-ds", "head");
        try {
            assertThat(checkup.loans())
                    .extracting(Check::code)
                    .containsExactly("loan-setup", "loan-wall-clock", "loan-consumable-memory");
            assertThat(checkup.rights("root"))
                    .singleElement()
                    .extracting(Check::cure)
                    .asString()
                    .contains("qconf -as");
        } finally {
            lab.admin("qconf", "-as", "head");
            lab.load("-Mc", table);
        }
    }

    @Test
    void anArrayTaskBorrowsPastACapAQuotaAndALoadAlarmAndNobodyFollowsItIn() throws SchedulerException {
        List<String> victims = fillNode01(2);
        configure(
                "qconf -mattr exechost complex_values slots=2 node01; qconf -mattr queue slots 2 all.q@node01;"
                        + " qconf -rattr queue load_thresholds np_load_avg=0,mem_free=1M all.q",
                "qconf -dattr exechost complex_values slots node01; qconf -purge queue slots all.q@node01;"
                        + " qconf -rattr queue load_thresholds NONE all.q");
        quota("hosts {*} to slots=2");
        String rival = lab.qsub("bob", SLEEP);
        String array = lab.qsub("carol", SLEEP, "-t", "1-3", "-l", "h_rt=900");
        String configuration = lab.configuration();
        Deal deal = deal("a", array + ".1", victims.subList(0, 1));

        open(deal);
        assertThat(scheduler.findNode("node01").orElseThrow().cpus()).isEqualTo(2);
        assertThat(status(victims.get(0)).suspension()).isEqualTo(Restraint.OURS);
        assertThat(lender.fence(deal("b", rival, victims.subList(1, 2)))).isFalse();
        assertThatThrownBy(setup::remove).hasMessageContaining("a loan is open on node01");
        lab.admin("qdel", deal.borrower());
        lab.awaitState(deal.borrower(), "");
        awaitSchedulingRuns();
        assertThat(lab.states()).containsEntry(rival, "qw").containsEntry(array + ".2", "hqw");
        assertThat(lender.hasRoomFor(deal, victims.get(0))).isFalse();

        startTheAdapter();
        assertThat(lender.marked()).containsExactly(deal);
        for (int pass = 0; pass < 2; pass++) {
            lender.shut(deal);
            assertThat(lender.hasRoomFor(deal, victims.get(0))).isTrue();
            lender.resume(deal, victims.get(0));
            lender.clear(deal);
        }
        assertThat(lab.states()).containsEntry(victims.get(0), "r").containsEntry(array + ".2", "qw");
        assertThat(lab.admin("qstat", "-j", array)).containsPattern("hard resource_list: +h_rt=900\n");
        assertThat(lab.configuration()).isEqualTo(configuration);
    }

    @Test
    @Tag("slow")
    void twoLoansShareAHostAndAVictimReturnsEarlyOrByRecall() throws SchedulerException {
        configure("qconf -mattr queue slots 4 all.q", "qconf -mattr queue slots 2 all.q");
        List<String> jobs = fillNode01(4);
        String configuration = lab.configuration();
        Deal first = deal("a", lab.qsub("carol", SLEEP, "-pe", "smp", "2"), jobs.subList(0, 2));
        Deal second = deal("ab", lab.qsub("bob", SLEEP), jobs.subList(2, 3));
        for (Deal deal : List.of(first, second)) {
            open(deal);
            lender.shut(deal);
        }
        assertThat(lender.marked()).containsExactlyInAnyOrder(first, second);
        assertThat(lender.hasRoomFor(first, jobs.get(0))).isFalse();

        lab.admin("qdel", jobs.get(3));
        lab.awaitState(jobs.get(3), "");
        assertThat(lender.hasRoomFor(first, jobs.get(0))).isTrue();
        lender.resume(first, jobs.get(0));
        assertThat(lender.hasRoomFor(first, jobs.get(1))).isFalse();

        lender.stop(second, second.borrower());
        lender.resume(second, jobs.get(2));
        assertThat(status(second.borrower()).suspension()).isEqualTo(Restraint.OURS);
        assertThat(lender.hasRoomFor(second, second.borrower())).isFalse();

        lender.clear(first);
        assertThat(lender.marked()).containsExactly(second);
        lender.clear(second);
        assertThat(lab.configuration()).isEqualTo(configuration);
    }

    @Test
    @Tag("slow")
    void aLoanThatCannotWorkIsRefusedBeforeAnythingChanges() throws SchedulerException {
        List<String> victims = fillNode01(2);
        String wide = lab.qsub("carol", SLEEP, "-pe", "smp", "2");
        String impossible = lab.qsub("carol", SLEEP, "-l", "arch=sparc");
        String alices = lab.qsub("alice", SLEEP);
        quota("users {*} to slots=2");
        String configuration = lab.configuration();

        assertRefused(deal("a", wide, victims.subList(0, 1)), "would not fit");
        assertRefused(deal("b", impossible, victims), "cannot run on node01");
        assertRefused(deal("c", alices, victims), "does not lift it");
        setup.remove();
        assertThat(lab.configuration()).doesNotContain("corewarden");
        assertRefused(deal("d", wide, victims), "corewarden init --apply");

        setup.make();
        assertThat(lab.configuration()).isEqualTo(configuration);
    }

    @Test
    @Tag("slow")
    void theJournalKnowsAVictimWhoseNoteAnAdminHasWiped() throws SchedulerException {
        List<String> victims = fillNode01(2);
        String victim = victims.get(0);
        Deal deal = deal("a", lab.qsub("carol", SLEEP), List.of(victim));
        open(deal);
        lender.shut(deal);
        lab.admin("qconf", "-rattr", "exechost", "complex_values", "NONE", "node01");
        assertThat(lender.marked()).isEmpty();
        assertThat(status(victim).suspension()).isEqualTo(Restraint.THEIRS);

        lender.consult((job, run) -> job.equals(victim));
        assertThat(status(victim).suspension()).isEqualTo(Restraint.OURS);
        assertThat(lender.hasRoomFor(deal, victim)).isFalse();
        lab.admin("qdel", deal.borrower());
        lab.awaitState(deal.borrower(), "");
        assertThat(lender.hasRoomFor(deal, victim)).isTrue();
        lender.resume(deal, victim);
        assertThat(lab.states()).containsEntry(victim, "r");
    }

    @Test
    @Tag("slow")
    void aTokenThatWillNotComeOffTheBorrowerKeepsNoVictimSuspended() throws SchedulerException {
        String victim = fillNode01(2).get(0);
        String configuration = lab.configuration();
        Deal deal = deal("a", lab.qsub("carol", SLEEP), List.of(victim));
        assertThat(lender.fence(deal)).isTrue();
        lender.stop(deal, victim);
        Commands real = new ChildProcesses(PATIENCE);
        Commands withoutQalter = (argv, environment) -> argv.get(0).endsWith("qalter")
                ? new Commands.Result(1, "", "rejected due to jsv_allowed_mod configuration")
                : real.run(argv, environment);
        Lender hindered = new GridEngineScheduler(withoutQalter, settings, Map.of())
                .lender()
                .orElseThrow();

        hindered.shut(deal);
        assertThat(hindered.hasRoomFor(deal, victim)).isTrue();
        hindered.resume(deal, victim);
        assertThat(lab.states()).containsEntry(victim, "r");
        assertThatThrownBy(() -> hindered.clear(deal)).isInstanceOf(SchedulerException.class);
        assertThat(lender.marked()).containsExactly(deal);

        lender.clear(deal);
        assertThat(lab.admin("qstat", "-j", deal.borrower())).doesNotContain(Setup.FENCE);
        assertThat(lab.configuration()).isEqualTo(configuration);
    }

    private void assertRefused(Deal deal, String why) {
        assertThatThrownBy(() -> lender.fence(deal))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining(why);
    }

    private void open(Deal deal) throws SchedulerException {
        for (int pass = 0; pass < 2; pass++) {
            assertThat(lender.fence(deal)).isTrue();
        }
        for (Subject victim : deal.loan().victims()) {
            lender.stop(deal, victim.job());
            lender.stop(deal, victim.job());
        }
        lender.admit(deal);
        lender.admit(deal);
        lab.awaitState(deal.borrower(), "r");
    }

    /** A job on the other host shows that the scheduler has been through the queue. */
    private void awaitSchedulingRuns() {
        lab.admin("qconf", "-rattr", "queue", "load_thresholds", "NONE", "all.q@node02");
        lab.admin("qconf", "-rattr", "queue", "user_lists", "arusers", "all.q@node02");
        lab.admin("qconf", "-au", "alice", "arusers");
        lab.admin("qmod", "-e", "all.q@node02");
        lab.awaitState(lab.qsub("alice", SLEEP), "r");
        lab.admin("qmod", "-d", "all.q@node02");
        lab.admin("qconf", "-purge", "queue", "load_thresholds,user_lists", "all.q@node02");
    }

    private List<String> fillNode01(int slots) {
        configure("qmod -d all.q@node02", "qmod -e all.q");
        List<String> jobs = new ArrayList<>();
        while (jobs.size() < slots) {
            jobs.add(lab.qsub("alice", SLEEP));
        }
        jobs.forEach(job -> lab.awaitState(job, "r"));
        return jobs;
    }

    private void quota(String rule) {
        lab.load("-Arqs", "{\nname site\nenabled TRUE\nlimit " + rule + "\n}\n");
        afterwards.add("qconf -drqs site");
    }

    private void configure(String change, String undo) {
        afterwards.add(undo);
        lab.admin("sh", "-ec", change);
    }

    private Deal deal(String id, String borrower, List<String> victims) throws SchedulerException {
        List<Subject> runs = new ArrayList<>();
        for (String victim : victims) {
            runs.add(new Subject(victim, job(victim).run().id(), "alice", "node01"));
        }
        return new Deal(new Loan(id, "node01", runs), borrower);
    }

    private JobStatus status(String id) throws SchedulerException {
        return scheduler.findJob(id).orElseThrow();
    }

    private Job job(String id) throws SchedulerException {
        return status(id).job();
    }

    private static Job listed(Listing listing, String id) {
        return listing.jobs().stream()
                .filter(job -> job.id().equals(id))
                .findFirst()
                .orElseThrow();
    }
}
