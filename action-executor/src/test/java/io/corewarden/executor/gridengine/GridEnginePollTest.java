package io.corewarden.executor.gridengine;

import static io.corewarden.executor.gridengine.SavedXmlTest.capture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corewarden.bus.state.Hazard;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.Request;
import io.corewarden.executor.check.Check;
import io.corewarden.executor.command.Commands.Result;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.SchedulerException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The adapter against canned answers. The longest matching start of a command line gives the answer. */
class GridEnginePollTest {

    private static final String LISTING = "qstat -xml -u";

    private final Map<String, Result> answers = new HashMap<>();
    private final List<String> ran = new ArrayList<>();
    private final GridEngineScheduler scheduler = new GridEngineScheduler(
            new Client(this::answer, new GridEngineSettings(null, null, null), Map.of()), Clock.systemUTC());

    @BeforeEach
    void aSmallCell() {
        says("", "");
        says(LISTING, capture("qstat-f-r-gd"));
        says("qhost", capture("qhost-q-F"));
        says("qconf -sc", "h_vmem h_vmem MEMORY <= YES YES 0 0\nmatlab ml INT <= YES JOB 0 0\n");
        says("qconf -spl", "mpi\nsmp\n");
        says("qselect", "all.q@node01\nall.q@node02\n");
        details("");
    }

    @Test
    void aJobThatOnlyLacksRoomMayRunInTheOpenQueuesThatOfferWhatItAsks() throws SchedulerException {
        assertThat(job("9").request())
                .isEqualTo(new Request(List.of("all.q"), 1, null, List.of(), List.of("node01"), List.of(), null));
        assertThat(ran).contains("qselect -U carol -l h_rt=600 -pe smp");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <JB_execution_time>4000000000</JB_execution_time>  | 14  | may not start before
            <JB_ar>3</JB_ar>                                   | 14  | advance reservation
            <JB_ja_task_concurrency>2</JB_ja_task_concurrency> | 7.7 | -tc
            <JB_ar>0</JB_ar>                                   | 8.15| earlier task
            """)
    void whatMoreSlotsWouldNotCureIsAnObstacle(String detail, String id, String obstacle) throws SchedulerException {
        details(detail);

        assertThat(job(id).request().obstacle()).contains(obstacle);
    }

    @Test
    void soAreARequestThatNobodyOffersAndAnOwnersLimits() throws SchedulerException {
        answers.put("qselect -U bob -l arch=sparc", new Result(1, "", ""));
        says("qconf -ssconf", "maxujobs   4\n");
        says("qquota", """
                <qquota_result><qquota_rule name='each/1'><users>carol</users>
                <limit resource='slots' limit='6' value='5'/></qquota_rule></qquota_result>""");

        assertThat(job("13").request().obstacle()).contains("no open queue");
        assertThat(job("7.7").request().obstacle()).contains("maxujobs");
        assertThat(job("9").request().obstacle()).contains("each/1");
        assertThat(job("8.5").request().obstacle()).isNull();
    }

    @Test
    void aFixedAllocationRuleSpreadsAJobOverHosts() throws SchedulerException {
        says("qconf -sp smp", "allocation_rule    1\n");

        assertThat(job("9").request().nodes()).isEqualTo(2);
    }

    @Test
    void aJobsHazardsComeFromItsRequestsItsHostsAndItsType() throws SchedulerException {
        assertThat(job("1").hazards()).containsExactly(Hazard.WALL_CLOCK);
        assertThat(job("4").hazards()).containsExactly(Hazard.MULTI_NODE, Hazard.UNSTOPPABLE);
        assertThat(job("5").hazards()).isEmpty();

        says(LISTING, capture("qstat-f-r-gd").replace("\"h_rt\"", "\"matlab\"").replace("\"h_vmem\"", "\"gpu\""));
        assertThat(job("1").hazards()).containsExactly(Hazard.GPU, Hazard.LICENCE);
    }

    @Test
    void anInteractiveJobIsAHazard() throws SchedulerException {
        details("<JB_type>9</JB_type>");

        assertThat(job("5").hazards()).containsExactly(Hazard.INTERACTIVE);
    }

    @Test
    void aJobWhoseDetailsCannotBeReadIsNeitherLentToNorStopped() throws SchedulerException {
        says("qstat -xml -j", "<comunication_error/>");

        assertThat(scheduler.poll().problems()).singleElement().asString().contains("comunication_error");
        assertThat(job("5").hazards()).containsExactly(Hazard.UNSTOPPABLE);
        assertThat(job("9").request().obstacle()).contains("details");
    }

    @Test
    void aQmasterThatIsDownIsNotAnEmptyCluster() {
        answers.put(LISTING, new Result(1, "", "error: unable to send message to qmaster"));

        assertThatThrownBy(scheduler::poll).hasMessageContaining("unable to send");
        assertThatThrownBy(() -> scheduler.findJob("1")).isNotInstanceOf(RefusedException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"sleep", "1,4", "7.1-4", "*", "-u", ""})
    void anIdThatCouldReachOtherJobsIsRefused(String id) {
        assertThatThrownBy(() -> scheduler.findJob(id)).isInstanceOf(RefusedException.class);
        assertThat(ran).isEmpty();
    }

    @Test
    void whatCannotBeDoneIsRefusedWithTheCure() throws SchedulerException {
        Job serial = job("1");
        Job spread = job("4");

        assertThatThrownBy(() -> scheduler.tell(serial, "hello")).hasMessageContainingAll("mail", "webhook", "notices");
        assertThatThrownBy(() -> scheduler.suspend(serial, Duration.ZERO)).hasMessageContaining("init --apply");
        assertThatThrownBy(() -> scheduler.suspend(spread, Duration.ZERO)).hasMessageContaining("spans hosts");
        assertThat(ran).noneMatch(line -> line.startsWith("qmod"));
    }

    @Test
    void theCheckupFindsAJsvWeakSignalsAndLimitsOnUsers() throws SchedulerException {
        says("qconf -sconf", "jsv_url /opt/jsv\njsv_allowed_mod ac,h\nexecd_params ENABLE_ADDGRP_KILL=false\n");
        says("qconf -ssconf", "maxujobs   4\n");
        answers.put("qconf -sm", new Result(1, "", "denied: host \"login\" is not an admin host"));
        GridEngineCheckup checkup =
                new GridEngineCheckup(new Client(this::answer, new GridEngineSettings(null, null, null), Map.of()));

        assertThat(checkup.loans())
                .extracting(Check::code)
                .contains("loan-jsv", "loan-process-tracking", "loan-user-limit");
        assertThat(checkup.rights("root"))
                .singleElement()
                .extracting(Check::cure)
                .asString()
                .contains("qconf -ah");
    }

    private Job job(String id) throws SchedulerException {
        return scheduler.poll().jobs().stream()
                .filter(job -> job.id().equals(id))
                .findFirst()
                .orElseThrow();
    }

    private void details(String extra) {
        try {
            says(
                    "qstat -xml -j",
                    Qstat.parse(capture("qstat-f-r-gd")).rows().stream()
                            .map(row -> "<element><JB_job_number>" + row.number() + "</JB_job_number><JB_owner>"
                                    + row.owner() + "</JB_owner><JB_uid>1000</JB_uid>" + extra + "</element>")
                            .collect(Collectors.joining("", "<detailed_job_info>", "</detailed_job_info>")));
        } catch (SchedulerException e) {
            throw new AssertionError(e);
        }
    }

    private void says(String command, String out) {
        answers.put(command, new Result(0, out, ""));
    }

    private Result answer(List<String> argv, Map<String, String> environment) {
        assertThat(environment).containsEntry("TZ", "UTC");
        String line = String.join(" ", argv);
        ran.add(line);
        return answers.get(answers.keySet().stream()
                .filter(line::startsWith)
                .max(String::compareTo)
                .orElseThrow());
    }

    @Test
    void aRunningJobThatIsHeldIsNoVictim() throws SchedulerException {
        says(LISTING, capture("qstat-f-r-gd").replace("<state>r</state>", "<state>hr</state>"));

        assertThat(job("5").hazards()).containsExactly(Hazard.UNSTOPPABLE);
    }
}
