package io.corewarden.server.limits;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Reader;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The figures of docs/limits.md are the code's. */
class LimitsPageTest {

    private static final Path ROOT = Path.of(System.getProperty("corewarden.root"));
    private static final Pattern FIGURE = Pattern.compile("(\\d[\\d,]*)(?: (KiB|MiB|min|day))?");
    private static final Map<String, Long> UNITS =
            Map.of("KiB", 1L << 10, "MiB", 1L << 20, "min", 60_000L, "day", 86_400_000L);

    /** Each row's input, and the constants or settings behind its first figures. A dash is for a row that has none. */
    private static final String SOURCES = """
            A record on any topic, as sent and once unpacked: bus.Topic#MAX_RECORD_BYTES
            A compressed batch from an enrolled client: server.broker.Unpacking#MAX_BATCH_BYTES \
            server.broker.Unpacking#SMALL_RECORD_BYTES server.broker.Unpacking#MAX_RATIO
            A request to the embedded broker: -
            Nesting of a JSON record: -
            Claims in a sample: bus.sample.Samples#MAX_CLAIMS
            Processes listed in a sample: bus.sample.Samples#MAX_PROCESSES
            A name in a sample: bus.sample.Samples#MAX_NAME_LENGTH
            A sample's interval, and its wait in the agent: bus.sample.Samples#MAX_ELAPSED_MILLIS \
            bus.sample.Samples#MAX_HELD_MILLIS
            One node's allocation: aggregator.node.NodeWindows#MAX_ALLOCATION_BYTES
            A decision's id, and each part of its subject: executor.ExecutorRuntime#MAX_NAME_LENGTH
            A proposal: bus.proposal.Proposal#MAX_BYTES
            Proposals in a tick: engine.proposal.Inbox#CAPACITY
            Subjects that proposals hold in breach: engine.proposal.Hearing#MAX_CLAIMS
            A command's output that is read whole, and a saved listing: -
            Jobs, hosts or rows in a listing: -
            The names and different values in a listing: -
            What a command prefix prints first: executor.command.PrefixedCommands#MAX_GREETING_BYTES
            A value in a Slurm listing: executor.slurm.Cells#MAX_VALUE_BYTES
            Hosts in a Slurm hostlist: executor.slurm.Hostlist#MAX_HOSTS
            A line of a PBS listing: executor.pbs.Lines#MAX_LENGTH
            PBS vnodes or queues: executor.pbs.Stanzas#MAX_STANZAS
            Nesting of Grid Engine's XML: executor.gridengine.XmlReader#MAX_DEPTH
            A text in that XML: executor.gridengine.XmlReader#MAX_TEXT_BYTES
            One job, queue or host in that XML: executor.gridengine.XmlReader#MAX_TREE_BYTES
            A configuration or scenario file: engine.settings.SettingsFile#MAX_BYTES
            Nesting of YAML: engine.settings.BoundedYaml#MAX_DEPTH
            Keys and values in YAML: engine.settings.BoundedYaml#MAX_VALUES \
            engine.settings.BoundedYaml#CHARACTERS_PER_VALUE
            Rules: engine.rules.RuleFactory#MAX_RULES
            A rule's condition, message or advice: engine.rules.RuleFactory#MAX_LENGTH
            Steps of a ladder: engine.settings.PolicySettings#MAX_STEPS
            Proposers: engine.settings.Roster#MAX_PROPOSERS
            Scenarios in a file: simulator.scenario.ScenarioFile#MAX_SCENARIOS
            Jobs and nodes in a scenario: simulator.scenario.ScenarioReader#MAX_JOBS \
            simulator.scenario.ScenarioReader#MAX_NODES
            A template: executor.notice.Templates#MAX_BYTES
            A history for `simulate`: simulator.trace.Rows#MAX_JOBS simulator.trace.Rows#MAX_NAMES \
            simulator.trace.Lines#MAX_LENGTH
            A credential: bus.Credential#MAX_BYTES
            A file of the bus's secrets: bus.SecretLines#MAX_BYTES bus.SecretLines#MAX_SECRETS
            A mail or webhook secret: executor.notice.SecretFile#MAX_BYTES
            The console's certificate or key: server.config.SiteCertificate#MAX_BYTES
            The mail server's CA file: executor.notice.messaging.Trust#MAX_BYTES
            The broker's certificate or key: server.tls.Identity#MAX_BYTES
            A token's file: server.run.TokenFiles#MAX_BYTES
            Plugin jars: engine.plugin.PluginDirectory#MAX_JARS engine.plugin.PluginDirectory#MAX_JAR_BYTES \
            engine.plugin.JarLoader#MAX_CLASS_BYTES
            The journal: executor.journal.FileJournal#MAX_BYTES executor.journal.JournalLines#MAX_LINE_BYTES
            A request's body: quarkus.http.limits.max-body-size
            A request's headers: quarkus.http.limits.max-header-size
            A request's first line: -
            A parameter or field: console.api.Fields#MAX_LENGTH
            Items in a page: console.ask.Paging#MAX_LIMIT
            Request rate: console.access.Rates#MAX_PER_SECOND console.access.Rates#MAX_BURST
            Requests at once: console.access.Crowd#MAX_IN_ALL console.access.Crowd#MAX_EACH
            Failed logins: console.access.FailedLogins#MAX_EACH
            Sessions: console.access.Sessions#MAX_IN_ALL console.access.Sessions#MAX_EACH
            Connections: quarkus.http.limits.max-connections
            The identity provider's keys: console.access.OidcProvider#MAX_KEYS_BYTES
            A file in `/proc` or `/sys`: agent.proc.ProcFs#BUFFER_BYTES
            A job's id in an environment: agent.attribution.EnvironmentSource#MAX_ID_LENGTH
            Processes on a node: agent.measure.ProcessTable#MAX_PROCESSES
            Threads read in a sweep: agent.measure.Sampler#MAX_THREADS
            The broker's answer to the agent: agent.link.Connection#MAX_ANSWER_BYTES
            """;

    @Test
    void everyRowGivesTheFiguresThatTheCodeHas() throws Exception {
        Map<String, List<Long>> page = figuresOnThePage();
        Map<String, String> sources = new TreeMap<>();
        SOURCES.lines().map(line -> line.split(": ", 2)).forEach(parts -> sources.put(parts[0], parts[1]));

        assertThat(page.keySet()).containsExactlyElementsOf(sources.keySet());
        for (Map.Entry<String, String> row : sources.entrySet()) {
            if (!row.getValue().equals("-")) {
                List<Long> figures = new ArrayList<>();
                for (String source : row.getValue().split(" ", -1)) {
                    figures.add(source.contains("#") ? constant(source) : setting(source));
                }
                assertThat(page.get(row.getKey())).as(row.getKey()).startsWith(figures.toArray(Long[]::new));
            }
        }
    }

    private static Map<String, List<Long>> figuresOnThePage() throws IOException {
        Map<String, List<Long>> rows = new TreeMap<>();
        String table = Files.readString(ROOT.resolve("docs/limits.md")).split("\n## ", 2)[0];
        table.lines()
                .filter(line -> line.matches("\\| (?!Input |\\*\\*).*"))
                .map(line -> line.split("\\|", -1))
                .forEach(cells -> rows.put(
                        cells[1].strip(),
                        FIGURE.matcher(cells[2])
                                .results()
                                .map(figure -> Long.parseLong(figure.group(1).replace(",", ""))
                                        * (figure.group(2) == null ? 1 : UNITS.get(figure.group(2))))
                                .toList()));
        return rows;
    }

    private static long constant(String source) throws ReflectiveOperationException {
        String[] parts = source.split("#", 2);
        Field field = Class.forName("io.corewarden." + parts[0]).getDeclaredField(parts[1]);
        field.setAccessible(true);
        return field.getLong(null);
    }

    private static long setting(String key) throws IOException {
        Properties settings = new Properties();
        try (Reader file = Files.newBufferedReader(ROOT.resolve("server/src/main/resources/application.properties"))) {
            settings.load(file);
        }
        String value = settings.getProperty(key);
        return value.endsWith("K") ? Long.parseLong(value.replace("K", "")) << 10 : Long.parseLong(value);
    }
}
