package io.corewarden.server.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.corewarden.console.ask.Asker;
import io.corewarden.server.bus.Bus;
import io.corewarden.server.config.Endpoint;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.Site;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged console, in the launcher's heap, while a large cluster's records keep coming. */
@Tag("slow")
class ConsoleSizeIT {
    private static final int ROUNDS = Integer.getInteger("rounds", 60);
    private static final int WARM_UP_ROUNDS = 2;

    /** In each, {@code #} stands for a number that is new each time. */
    private static final List<String> PATHS = List.of(
            "/",
            "/shares",
            "/users/user#",
            "/jobs",
            "/jobs/#",
            "/jobs/" + LargeCluster.WIDE_JOB,
            "/nodes",
            "/nodes/node#",
            "/decisions",
            "/decisions/d#",
            "/search?q=77#",
            "/controls",
            "/api/v1/status",
            "/api/v1/findings",
            "/api/v1/nodes?sort=demand",
            "/api/v1/nodes/node#",
            "/api/v1/jobs",
            "/api/v1/jobs?sort=excess&limit=1000",
            "/api/v1/jobs?search=ion-#",
            "/api/v1/jobs/#",
            "/api/v1/jobs/#/usage",
            "/api/v1/jobs/" + LargeCluster.WIDE_JOB + "/usage",
            "/api/v1/users",
            "/api/v1/shares?since=6h",
            "/api/v1/shares?since=7d",
            "/api/v1/loans",
            "/api/v1/decisions",
            "/api/v1/decisions?user=user#&action=terminate",
            "/api/v1/decisions?action=notify&mode=enforce",
            "/api/v1/decisions/d#",
            "/api/v1/decisions.csv?user=user#",
            "/api/v1/exemptions",
            "/api/v1/interventions");

    private final Map<String, List<Long>> millis = new LinkedHashMap<>();
    private final Random random = new Random(1);

    @Test
    void itAnswersWithAHundredThousandJobsRunningAndItsHeapDoesNotGrow(@TempDir Path directory) throws Exception {
        ScheduledExecutorService everySecond = Executors.newSingleThreadScheduledExecutor();
        try (LocalSite site = new LocalSite(directory)) {
            Path configuration = site.configure("bus: {listen: '" + Endpoint.freeOnLoopback() + "'}\n");
            site.startReady("broker", "broker");
            Program console = site.startReady("console", "console");
            String token = site.token("bench", Asker.Role.OPERATOR);
            memory("empty", console);
            try (LargeCluster cluster = new LargeCluster(Bus.connect(Site.read(configuration, Host.current())))) {
                cluster.writePast();
                awaitPast(site, token);
                ScheduledFuture<?> feed =
                        everySecond.scheduleAtFixedRate(cluster::writeASecond, 0, 1, TimeUnit.SECONDS);
                await().atMost(Duration.ofMinutes(10))
                        .pollInterval(Duration.ofSeconds(2))
                        .until(() -> status(site, token).at("/nodes/reporting").asInt() == LargeCluster.NODES);

                ask(site, token, WARM_UP_ROUNDS);
                millis.clear();
                long heapAtFirst = memory("loaded", console);
                ask(site, token, ROUNDS / 2);
                memory("half way", console);
                ask(site, token, ROUNDS / 2);
                long heapAtLast = memory("at the end", console);
                millis.forEach(ConsoleSizeIT::print);

                assertThat(feed.isDone()).as("the feed failed").isFalse();
                assertThat(status(site, token).at("/jobs/running").asInt())
                        .isGreaterThan(LargeCluster.RUNNING * 99 / 100);
                assertThat(heapAtLast).isLessThan(heapAtFirst * 5 / 4);
                everySecond.shutdown();
                assertThat(everySecond.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
            }
        } finally {
            everySecond.shutdownNow();
        }
    }

    private static void awaitPast(LocalSite site, String token) {
        String lastDecision = "/api/v1/decisions/d" + (LargeCluster.DECISIONS - 1);
        String lastUsage = "/api/v1/jobs/" + LargeCluster.WIDE_JOB + "/usage?since=20m";
        await().atMost(Duration.ofMinutes(10))
                .pollInterval(Duration.ofSeconds(2))
                .untilAsserted(() -> {
                    assertThat(site.get("console", lastDecision, token).body()).contains("observed");
                    assertThat(json(site.get("console", lastUsage, token)).at("/nodes/items/0/usage/times"))
                            .isNotEmpty();
                });
    }

    private void ask(LocalSite site, String token, int rounds) throws Exception {
        for (int round = 0; round < rounds; round++) {
            for (String path : PATHS) {
                long start = System.nanoTime();
                HttpResponse<String> answer =
                        site.get("console", path.replace("#", String.valueOf(random.nextInt(500))), token);
                millis.computeIfAbsent(path, first -> new ArrayList<>()).add((System.nanoTime() - start) / 1_000_000);
                assertThat(answer.statusCode()).as(path).isEqualTo(200);
            }
        }
    }

    private static void print(String path, List<Long> times) {
        List<Long> sorted = times.stream().sorted().toList();
        System.out.printf(
                "MEASURED %-48s median %4d ms, 95th percentile %4d ms, longest %4d ms%n",
                path,
                sorted.get(sorted.size() / 2),
                sorted.get((int) Math.ceil(0.95 * sorted.size()) - 1),
                sorted.get(sorted.size() - 1));
    }

    /** Returns the MiB of heap that outlive a full collection. */
    private static long memory(String when, Program console) throws IOException {
        String pid = String.valueOf(console.process().pid());
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        byte[] histogram = new ProcessBuilder(jcmd, pid, "GC.class_histogram")
                .start()
                .getInputStream()
                .readAllBytes();
        long heap = number("Total +\\d+ +(\\d+)", new String(histogram, UTF_8)) >> 20;
        long resident = number("VmRSS:\\s+(\\d+)", Files.readString(Path.of("/proc", pid, "status"))) >> 10;
        System.out.printf(
                "MEASURED %s: %d MiB of live heap, %d MiB resident, %d s of CPU so far, load average %s%n",
                when,
                heap,
                resident,
                console.process().info().totalCpuDuration().orElseThrow().toSeconds(),
                Files.readString(Path.of("/proc/loadavg")).split(" ", 2)[0]);
        return heap;
    }

    private static long number(String pattern, String text) {
        Matcher found = Pattern.compile(pattern).matcher(text);
        assertThat(found.find()).as(text).isTrue();
        return Long.parseLong(found.group(1));
    }

    private static JsonNode status(LocalSite site, String token) throws Exception {
        return json(site.get("console", "/api/v1/status", token));
    }

    private static JsonNode json(HttpResponse<String> answer) throws IOException {
        return new ObjectMapper().readTree(answer.body());
    }
}
