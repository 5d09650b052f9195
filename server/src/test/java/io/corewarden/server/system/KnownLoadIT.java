package io.corewarden.server.system;

import static io.corewarden.server.system.LocalSite.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Topic;
import io.corewarden.bus.state.Allocation;
import io.corewarden.bus.usage.JobUsage;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.bus.usage.UserUsage;
import io.corewarden.server.bus.Bus;
import io.corewarden.server.bus.Clients;
import io.corewarden.server.config.Endpoint;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.Site;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Real processes, the real agent and the embedded broker, against the kernel's own account of the load. */
@EnabledOnOs(OS.LINUX)
class KnownLoadIT {

    private static final String STEADY = "i=0; while [ $i -lt 3000000 ]; do i=$((i + 1)); done";
    private static final String SHORT_LIVED =
            "n=0; while [ $n -lt 100 ]; do sh -c 'i=0; while [ $i -lt 20000 ]; do i=$((i + 1)); done'; n=$((n + 1)); done";

    @TempDir
    Path directory;

    /** Works, has the shell print its own and its children's CPU time, and stays for the agent to see the end. */
    private static Program job(String id, String work) throws Exception {
        ProcessBuilder builder = new ProcessBuilder("sh", "-c", work + "; times; echo done; read -r _");
        builder.environment().put("TEST_JOB", id);
        return new Program("job-" + id, builder);
    }

    private static double cpuSeconds(Program job) {
        return Pattern.compile("(\\d+)m([\\d.]+)s")
                .matcher(job.awaitText("done").out())
                .results()
                .mapToDouble(time -> 60 * Integer.parseInt(time.group(1)) + Double.parseDouble(time.group(2)))
                .sum();
    }

    @Test
    void jobAndUserTotalsMatchTheLoadAlsoThroughARestartOfTheBroker() throws Exception {
        try (LocalSite site = new LocalSite(directory)) {
            Path file = site.configure(
                    "bus: {listen: '%s'}\nusage: {window: 2s, roll-up: 4s}\n".formatted(Endpoint.freeOnLoopback()));
            Program server = site.startReady("server", "broker,aggregator,engine");
            BusAddress bus = Bus.address(Site.read(file, Host.current()));
            long uid = (Integer) Files.getAttribute(directory, "unix:uid");
            Clients.send(
                    bus,
                    new Allocation(
                                    "node01",
                                    4,
                                    0,
                                    List.of(
                                            new Allocation.Grant("1", "r", "1", "alice", uid, 1),
                                            new Allocation.Grant("2", "r", "2", "alice", uid, 1),
                                            new Allocation.Grant("3", "r", "3", "bob", uid, 1)))
                            .toMessage());
            Path credential = directory.resolve("agent.credential");
            Program.start("enroll", "enroll", "--config=" + file, "--out=" + credential, "--node=node01")
                    .succeeds();
            Program agent = site.adopt(Program.start(
                    "agent",
                    "agent",
                    "--credential=" + credential,
                    "--interval=500ms",
                    "--metrics=off",
                    "--job-variable=TEST_JOB"));
            eventually()
                    .until(() -> !LocalSite.read(bus, Topic.NODE_USAGE, NodeUsage.class)
                            .isEmpty());

            double first = cpuSeconds(site.adopt(job("1", STEADY)));
            server.stop();
            Program second = site.adopt(job("2", SHORT_LIVED));
            Program third = site.adopt(job("3", STEADY));
            Map<String, Double> known = Map.of("1", first, "2", cpuSeconds(second), "3", cpuSeconds(third));
            agent.awaitText("Cannot send to");
            site.startReady("server", "broker,aggregator,engine");
            Instant back = Instant.now();
            eventually()
                    .until(() -> LocalSite.read(bus, Topic.USER_USAGE, UserUsage.class).stream()
                                    .filter(usage -> usage.start().isAfter(back))
                                    .map(UserUsage::user)
                                    .distinct()
                                    .count()
                            == 2);

            Map<String, Double> jobs = LocalSite.read(bus, Topic.JOB_USAGE, JobUsage.class).stream()
                    .collect(Collectors.groupingBy(JobUsage::job, Collectors.summingDouble(JobUsage::cpuSeconds)));
            Map<String, Double> users = LocalSite.read(bus, Topic.USER_USAGE, UserUsage.class).stream()
                    .collect(Collectors.groupingBy(UserUsage::user, Collectors.summingDouble(UserUsage::cpuSeconds)));
            System.out.println("MEASURED CPU-seconds by the kernel " + known + ", on job-usage " + jobs
                    + ", on user-usage " + users);
            // The kernel reports four times, each cut to a hundredth of a second.
            known.forEach((job, seconds) -> {
                assertThat(seconds).isGreaterThan(0.5);
                assertThat(jobs.get(job)).isCloseTo(seconds, within(0.05 + 0.01 * seconds));
            });
            assertThat(users.get("alice")).isCloseTo(jobs.get("1") + jobs.get("2"), within(0.02));
            assertThat(users.get("bob")).isCloseTo(jobs.get("3"), within(0.02));
        }
    }
}
