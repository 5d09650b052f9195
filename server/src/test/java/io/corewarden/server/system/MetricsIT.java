package io.corewarden.server.system;

import static io.corewarden.server.system.LocalSite.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.server.bus.Bus;
import io.corewarden.server.bus.TopicReader;
import io.corewarden.server.config.Endpoint;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.Site;
import io.corewarden.server.contract.Schemas;
import io.corewarden.testing.NeedsPrograms;
import io.corewarden.testing.NeedsSlurm;
import io.corewarden.testing.SlurmLab;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every role, in two processes and an agent, watched from outside: by Prometheus, and through the public topics. */
@NeedsSlurm
@NeedsPrograms({"prometheus", "promtool"})
class MetricsIT {

    private static final Pattern METRIC = Pattern.compile("corewarden_[a-z_]+");

    @TempDir
    static Path directory;

    private static SlurmLab lab;
    private static LocalSite site;
    private static Prometheus prometheus;
    private static BusAddress bus;
    private static List<URI> pages;

    @BeforeAll
    static void start() throws Exception {
        lab = SlurmLab.builder().hosts(1).up();
        site = new LocalSite(directory);
        Path file = site.configure("""
                cluster: lab
                scheduler: slurm
                bus: {listen: '%s', partitions: 2}
                usage: {window: 2s, roll-up: 4s}
                executor: {poll-interval: 1s, slurm: {bin-dir: %s}}
                rules:
                  asleep: {when: job.user == 'alice', message: It sleeps., steps: [{after: 1s, do: notify}]}
                """.formatted(Endpoint.freeOnLoopback(), lab.binDirectory()));
        lab.sbatch("alice", "sleep 600");
        site.startReady("data", "broker,aggregator,console");
        site.start("control", "engine,executor");
        bus = Bus.address(Site.read(file, Host.current()));
        Path credential = directory.resolve("agent.credential");
        Program.start("enroll", "enroll", "--config=" + file, "--out=" + credential, "--node=node01")
                .succeeds();
        Endpoint agent = Endpoint.freeOnLoopback();
        site.adopt(Program.start(
                "agent", "agent", "--credential=" + credential, "--interval=500ms", "--metrics=" + agent));
        pages = List.of(
                URI.create(site.url("data") + "/q/metrics"),
                URI.create(site.url("control") + "/q/metrics"),
                URI.create("http://" + agent + "/metrics"));
        prometheus = new Prometheus(directory, pages.subList(0, 2), pages.get(2));
        awaitData("corewarden_engine_decisions_total{policy='asleep', action='notify', mode='observe'} == 1");
        awaitData("corewarden_executor_outcomes_total{action='notify', status='observed'} >= 1");
        awaitData("corewarden_aggregator_records_total{topic='user-usage'} >= 1");
    }

    @AfterAll
    static void stop() throws Exception {
        for (AutoCloseable part : new AutoCloseable[] {prometheus, site, lab}) {
            if (part != null) {
                part.close();
            }
        }
    }

    private static void awaitData(String query) {
        eventually()
                .ignoreExceptions()
                .untilAsserted(
                        () -> assertThat(prometheus.query(query)).as(query).isNotEmpty());
    }

    @Test
    void prometheusScrapesEveryRoleAndFindsTheClusterAsItIs() throws Exception {
        awaitData("count(corewarden_role_ready == 1) == 5 and count(up == 1) == 3");
        assertThat(prometheus.query("corewarden_role_ready{cluster='lab'}").findValuesAsText("role"))
                .containsExactlyInAnyOrder("broker", "aggregator", "engine", "executor", "console");
        awaitData("corewarden_cluster_jobs{state='running'} == 1");
        awaitData("corewarden_cluster_nodes{state='reporting'} == 1");
        awaitData("corewarden_policy_open_findings{policy='asleep'} == 1");
        awaitData("corewarden_broker_stored_bytes{topic='samples'} > 0");
        awaitData("corewarden_aggregator_samples_total > 0 and on () corewarden_agent_samples_sent_total > 0");
        awaitData("time() - corewarden_executor_last_poll_timestamp_seconds < 60");
    }

    @Test
    void promtoolPassesTheMetricsAndNoneNamesAUserOrANode() throws Exception {
        for (URI page : pages) {
            String text = prometheus.get(page);
            Path saved = Files.writeString(directory.resolve("metrics.txt"), text);
            new Program("promtool", new ProcessBuilder("promtool", "check", "metrics").redirectInput(saved.toFile()))
                    .succeeds();
            assertThat(text).contains("corewarden_").doesNotContain("alice", "node01");
        }
    }

    @Test
    void everyRulePassesItsUnitTestsAndAsksForMetricsThatExist() throws Exception {
        Path tests = Prometheus.DEPLOY.resolve("prometheus/alerts.test.yml");
        new Program("promtool", new ProcessBuilder("promtool", "test", "rules", tests.toString())).succeeds();

        JsonNode rules = prometheus.ask("rules").at("/groups/0/rules");
        assertThat(rules).isNotEmpty().allSatisfy(rule -> {
            assertThat(rule.path("health").asText()).as("%s", rule).isEqualTo("ok");
            assertThat(tests)
                    .content()
                    .contains("alertname: " + rule.path("name").asText());
            metricsIn(rule.path("query").asText()).forEach(MetricsIT::awaitData);
        });
        assertThat(prometheus.query("ALERTS{alertstate='firing'}")).isEmpty();
    }

    @Test
    void everyQueryOfTheDashboardReturnsData() throws Exception {
        JsonNode dashboard = new ObjectMapper()
                .readTree(Prometheus.DEPLOY.resolve("grafana/corewarden.json").toFile());

        assertThat(dashboard.at("/templating/list/1/query").asText())
                .isEqualTo("label_values(corewarden_build_info, cluster)");
        awaitData("corewarden_build_info{cluster='lab'}");
        assertThat(dashboard.findValuesAsText("expr"))
                .isNotEmpty()
                .allSatisfy(query -> awaitData(query.replace("$cluster", "lab").replace("$__rate_interval", "1m")));
    }

    @Test
    void theManualListsEveryMetricOfTheServer() throws Exception {
        String manual = Files.readString(Program.LAUNCHER.resolveSibling("docs/metrics.md"));
        assertThat(metricsIn(prometheus.get(pages.get(0)) + prometheus.get(pages.get(1))))
                .isNotEmpty()
                .allSatisfy(name -> assertThat(manual).contains("`" + name.substring("corewarden_".length()) + "`"));
    }

    @Test
    void theRecordsOnTheBrokerAreAsTheSchemasDescribe() throws Exception {
        for (Topic topic :
                List.of(Topic.DECISIONS, Topic.OUTCOMES, Topic.NODE_USAGE, Topic.JOB_USAGE, Topic.USER_USAGE)) {
            for (Message record : eventually().until(() -> TopicReader.readAll(bus, topic), all -> !all.isEmpty())) {
                Schemas.assertDescribed(record);
            }
        }
    }

    private static Stream<String> metricsIn(String text) {
        return METRIC.matcher(text).results().map(MatchResult::group).distinct();
    }
}
