package io.corewarden.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.corewarden.agent.attribution.Attribution;
import io.corewarden.agent.measure.Sampler;
import io.corewarden.agent.proc.Fields;
import io.corewarden.agent.proc.Host;
import io.corewarden.agent.proc.ProcFs;
import io.corewarden.agent.proc.Stat;
import io.corewarden.bus.proto.Claim;
import io.corewarden.bus.proto.NodeSample;
import io.corewarden.bus.proto.ProcessSample;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleBiFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/**
 * Real loads, each pinned to one CPU. A busy machine lowers what they use but hardly what they want, so used has only
 * an upper bound here.
 */
@EnabledOnOs(OS.LINUX)
@Timeout(120)
@Tag("alone")
class RealProcessesIT {

    private static final String VARIABLE = "TEST_JOB_" + ProcessHandle.current().pid();
    private static final String BUSY = "while :; do :; done";
    private static final String BRIEF = "sh -c 'i=0; while [ $i -lt 20000 ]; do i=$((i+1)); done'";

    private final ProcFs proc = new ProcFs(Path.of("/proc"));
    private final List<Process> jobs = new ArrayList<>();
    private final List<NodeSample> samples = new ArrayList<>();

    @AfterEach
    void endJobs() throws IOException, InterruptedException {
        for (Process job : jobs) {
            new ProcessBuilder("sh", "-c", "kill -s KILL -- -" + job.pid())
                    .start()
                    .waitFor();
            job.waitFor();
        }
    }

    @Test
    void oneBusyProcessWantsOneCpuHoweverCrowded() throws Exception {
        start("honest", BUSY);
        start("greedy", lanes(4, BUSY));

        measure();

        assertThat(demand("honest")).isBetween(0.7, 1.1);
        assertThat(demand("greedy")).isBetween(3.0, 4.4);
        assertThat(used("honest") + used("greedy")).isLessThan(1.15);
        assertThat(samples.get(0).getClaimsList())
                .filteredOn(claim -> claim.getJob().equals("honest"))
                .extracting(Claim::getUser)
                .containsExactly(Files.getOwner(Path.of("/proc/self")).getName());
    }

    @Test
    void fourBusyProcessesOnOneCpuShowOnlyInDemand() throws Exception {
        start("greedy", lanes(4, BUSY));

        measure();

        assertThat(used("greedy")).isPositive().isLessThan(1.15);
        assertThat(demand("greedy")).isBetween(3.0, 4.4);
    }

    @Test
    void fourLanesOfShortLivedProcessesWantFour() throws Exception {
        start("build", lanes(4, "while :; do " + BRIEF + "; done"));

        measure();

        assertThat(used("build")).isPositive().isLessThan(1.15);
        assertThat(demand("build")).isBetween(3.0, 4.6);
    }

    @Test
    void aPipelineWantsLessThanItsStages() throws Exception {
        start("pipeline", "cat /dev/urandom | base64 | gzip | wc -c");

        measure();

        assertThat(used("pipeline")).isPositive().isLessThan(1.15);
        assertThat(demand("pipeline")).isLessThan(2.75);
    }

    @Test
    void aCrowdedJobOfLightThreadsWaitsButUsesLessThanItsCpu() throws Exception {
        String classes = Path.of(System.getProperty("corewarden.root"), "node-agent/target/test-classes")
                .toString();
        String java = Path.of(System.getProperty("java.home"), "bin/java").toString();
        start("light", "exec \"$0\" -Xint -XX:-UsePerfData -cp \"$1\" " + Load.class.getName(), java, classes);
        sampleUntil(Duration.ofMillis(500), sample -> claim(sample, "light").getThreads() > 15);
        start("greedy", lanes(4, BUSY));

        measure();

        assertThat(used("light")).isPositive().isLessThan(0.85);
        assertThat(demand("light")).isGreaterThan(used("light"));
    }

    @Test
    void aJobsSamplesAddUpToTheKernelsOwnTotal() throws Exception {
        String family = "(" + (BRIEF + "; ").repeat(6) + "true)";
        Process job = start("sum", "read go; " + lanes(3, family + "; " + family + "; true") + "; exec cat >/dev/null");
        Stat stat = new Stat();
        String file = job.pid() + "/stat";
        long[] ticksBefore = {-1};
        int[] samplesSinceEnd = {0};

        sampleUntil(Duration.ofMillis(100), sample -> {
            assertThat(proc.readOnce(file, stat)).isTrue();
            if (ticksBefore[0] < 0 && stat.name().equals("sh")) {
                ticksBefore[0] = stat.ownTicks() + stat.reapedTicks();
                new PrintStream(job.getOutputStream(), true, UTF_8).println("go");
            }
            return stat.name().equals("cat") && ++samplesSinceEnd[0] == 3;
        });

        long kernelMicros = (stat.ownTicks() + stat.reapedTicks() - ticksBefore[0]) * ProcFs.TICK_MICROS;
        assertThat(kernelMicros).isPositive();
        assertThat(samples.stream()
                        .mapToLong(sample -> claim(sample, "sum").getUsedMicros())
                        .sum())
                .isCloseTo(kernelMicros, within(3 * ProcFs.TICK_MICROS));
    }

    @Test
    void aRealProcessCanCallItselfAnything() throws Exception {
        Process job = start("named", "printf %s \"$0\" >/proc/self/comm; " + BUSY, "x) R 1\n(y");

        measure();

        assertThat(samples.get(samples.size() - 1).getProcessesList())
                .filteredOn(process -> process.getPid() == job.pid())
                .extracting(ProcessSample::getName)
                .containsExactly("x) R 1?(y");
        assertThat(demand("named")).isBetween(0.7, 1.1);
    }

    private static String lanes(int count, String script) {
        return ("(" + script + ") & ").repeat(count) + "wait";
    }

    /** Starts a script in a process group of its own, whose id is the returned process's. */
    private Process start(String job, String script, String... arguments) throws IOException {
        assumeTrue(isInstalled("taskset") && isInstalled("setsid"), "needs taskset and setsid, from util-linux");
        long cpu = Fields.numberAfter(proc.text(proc.resolve("self/status")), "Cpus_allowed_list:", 0);
        List<String> command = new ArrayList<>(List.of("setsid", "taskset", "-c", "" + cpu, "sh", "-c", script));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().put(VARIABLE, job);
        Process process = builder.start();
        jobs.add(process);
        return process;
    }

    private static boolean isInstalled(String program) {
        return Files.isExecutable(Path.of("/usr/bin", program)) || Files.isExecutable(Path.of("/bin", program));
    }

    private void measure() throws IOException, InterruptedException {
        sampleUntil(Duration.ofSeconds(1), sample -> sample.getSequence() == 5);
    }

    private void sampleUntil(Duration interval, Predicate<NodeSample> done) throws IOException, InterruptedException {
        samples.clear();
        Host host = new Host(proc, Path.of("/sys"));
        try (Sampler sampler = new Sampler("n1", proc, host, Attribution.byVariable(proc, VARIABLE), System::nanoTime);
                Metrics metrics = new Metrics()) {
            new SweepLoop(sampler, proc, metrics, interval).run(sample -> samples.add(sample) && !done.test(sample));
        }
    }

    private double used(String job) {
        return medianCpus(job, FakeNode::used);
    }

    private double demand(String job) {
        return medianCpus(job, FakeNode::demand);
    }

    private double medianCpus(String job, ToDoubleBiFunction<NodeSample, String> seconds) {
        return samples.stream()
                .mapToDouble(sample -> seconds.applyAsDouble(sample, job) * 1000 / sample.getElapsedMillis())
                .sorted()
                .toArray()[samples.size() / 2];
    }

    private static Claim claim(NodeSample sample, String job) {
        return sample.getClaimsList().stream()
                .filter(claim -> claim.getJob().equals(job))
                .findFirst()
                .orElse(Claim.getDefaultInstance());
    }
}
