package io.corewarden.server.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.api.InvalidSettingException;
import io.corewarden.bus.Credential;
import io.corewarden.bus.sample.SigningSecrets;
import io.corewarden.bus.text.Durations;
import io.corewarden.bus.text.Text;
import io.corewarden.engine.settings.EngineSettings;
import io.corewarden.engine.settings.SettingsFile;
import io.corewarden.server.config.Endpoint;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.Site;
import io.corewarden.simulator.scenario.ScenarioFile;
import io.corewarden.simulator.trace.TraceException;
import io.corewarden.simulator.trace.TraceFile;
import io.corewarden.testing.fuzz.Parser;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** What people write or save. */
final class FileParsers {

    private static final String SITE = """
            cluster: lab
            scheduler: pbs
            data-dir: ~/data
            bus: {listen: "head:9092", partitions: 4, keep-decisions: 400d}
            http: {listen: "[::1]:9470"}
            usage: {window: 15s, count: cores}
            executor: {poll-interval: 1m30s, pbs: {bin-dir: /opt/pbs/bin}}
            console:
              url: https://head.example.org
              oidc: {issuer: "https://login.example.org", client-id: corewarden, operators: hpc}
            notices:
              mail: {from: hpc@example.org, users: {bob: robert@example.net}, smtp: {host: mail.example.org}}
            """;

    private static final String POLICIES = """
            policies:
              overuse:
                mode: enforce
                steps: &ladder [{after: 1m, do: notify}, {after: 5m, do: suspend}]
              fair-share: &fair
                shares: {alice: 2.5}
                pools: {big: {queues: big, nodes: [node*]}}
              capacity: {accept: [{nodes: login*, cpus: 4}]}
            proposals:
              licences: {<<: {mode: observe}, steps: *ladder}
            rails: {paused: no}
            exemptions:
              - {user: alice, until: 2099-01-01}
              - {job: 42, until: 2099-03-31T18:00+01:00}
            """;

    private static final String SCENARIOS = """
            scenarios:
              - name: greedy
                start: 2027-07-05T05:30Z
                length: 1h
                nodes: [{name: node01, silent: [{from: 5m}]}]
                jobs:
                  - {name: relax, user: alice, cpus: 2, count: 2, usage: [{from: 10m, cpus: 4.5, program: vasp}]}
                expect:
                  - {at: 11m, policy: overuse, do: notify, job: relax, says: uses}
            """;

    private static final String[] TRACES = {
        "; Version: 2.2\n1 10 5 600 4 -1 -1 4 900 -1 1 7 3 -1 -1 -1 -1 -1\n",
        """
        JobID|User|Submit|Eligible|Start|End|Elapsed|AllocCPUS|State|
        7_1|alice|2026-01-01T00:00:00|Unknown|2026-01-01T01:00:00|2026-01-02T03:00:00|1-02:00:00|2K|COMPLETED|
        """,
        "\"User\",\"JobID\",\"AllocTRES\",\"Submit\",\"ElapsedRaw\"\nbob,2,\"cpu=8,node=1\",1767225601,60\n",
        """
        JobID  User               Submit  Elapsed NCPUS
        ----- ----- ------------------- -------- -----
        7     alice 2026-01-01T00:00:00 00:10:00     4
        """,
        "all.q:node01:chem:alice:run.sh:41:sge:0:1767225600:1767225700:1767226300:0:0:600" + ":0".repeat(17)
                + ":NONE:defaultdepartment:mpi:4:3:2400.0:0.1:0.0:-l h_rt=1:00:00:0.0:NONE:1024.0:0:0\n",
        "01/01/2026 00:11:40;E;2.head;user=bob account=\"a b\" ctime=1767225000 qtime=1767225000 etime=1767225600"
                + " start=1767225700 end=1767226300 exec_host=n1/0-3,6+n2/0*2 Resource_List.ncpus=1\n"
    };

    private FileParsers() {}

    static List<Parser> all() {
        return List.of(
                settings(Parser.ofFile("configuration", FileParsers::readSite)).from(SITE),
                settings(Parser.ofText("policies", FileParsers::readPolicies)).from(POLICIES),
                settings(Parser.ofText("rule", text -> readRule(text, "Why.")))
                        .from("job.cpus >= 4 && job.programs.exists(p, p.matches('^x{2,3}m.*'))"),
                settings(Parser.ofText("rule's message", text -> readRule("job.cpus > 1", text)))
                        .from("Job ${job.id} holds ${job.cpus * 2} CPUs: ${{'a': '}'}['a']}."),
                settings(Parser.ofFile("scenarios", file -> new ScenarioFile(file).scenarios(List.of("overuse"))))
                        .from(SCENARIOS),
                Parser.ofFile("trace", TraceFile::read)
                        .refusingWith(TraceException.class)
                        .from(TRACES),
                Parser.ofFile("credential", file -> Credential.read(file).toFileText())
                        .refusingWith(IOException.class)
                        .from("corewarden.format=1\ncorewarden.cluster=lab\ncorewarden.node=node01\n"
                                + "corewarden.signing-key=" + "0".repeat(8) + ":" + "0".repeat(64) + "\n"
                                + "bootstrap.servers=head:9092\nssl.truststore.certificates=a\\nb\\u00e9\n"),
                value(Parser.ofText("secrets", SigningSecrets::parse)).from("s".repeat(32) + "\n" + "t".repeat(40)),
                value(Parser.ofText("duration", FileParsers::readDuration)).from("1m30s", "1.5 min", "1-12:00:00"),
                value(Parser.ofText("address", FileParsers::readAddress)).from("head:9092", "[::1]:80", "10.0.0.1"),
                Parser.ofText(
                                "users' text",
                                text -> assertThat(Text.printable(text, 40)).doesNotContainPattern("[\\p{Cc}\\p{Cf}]"))
                        .from("é\033[2J\u202e日本"));
    }

    private static Parser settings(Parser parser) {
        return parser.refusingWith(InvalidSettingException.class);
    }

    private static Parser value(Parser parser) {
        return parser.refusingWith(IllegalArgumentException.class);
    }

    private static void readSite(Path file) {
        Path home = Parser.scratch();
        Site.read(file, new Host(Map.of("HOME", home.toString()), home, false, home.resolve("none")));
    }

    /** With no plugins: a path that the fuzzer made up must never have its jars run. */
    private static void readPolicies(String text) {
        SettingsFile file = SettingsFile.parse("corewarden.yaml", text);
        EngineSettings.read(file.root());
        file.rejectUnknownKeys();
    }

    private static void readRule(String condition, String message) {
        readPolicies("rules: {a: {when: '%s', message: '%s'}}"
                .formatted(condition.replace("'", "''"), message.replace("'", "''")));
    }

    private static void readDuration(String text) {
        Duration duration = Durations.parse(text);
        assertThat(duration.isNegative()).isFalse();
        if (duration.toDays() < 1_000_000) {
            assertThat(Durations.parse(Durations.format(duration))).isEqualTo(duration);
        }
    }

    private static void readAddress(String text) {
        Endpoint address = Endpoint.parse(text, 1);
        assertThat(Endpoint.parse(address.toString(), 2)).isEqualTo(address);
    }
}
