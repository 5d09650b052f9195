package io.corewarden.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TestPolicyCommandTest {

    private static final Path ROOT = Path.of(System.getProperty("corewarden.root"));
    private static final Path EXAMPLES = ROOT.resolve("examples/rules");
    private static final String SITE = """
            policies: {overuse: {steps: [{after: 1m, do: notify}, {after: 3m, do: terminate}]}}
            exemptions: [{user: carol, until: 2026-12-31}]
            """;
    private static final String WRONG = """
            scenarios:
              - name: greed
                length: 5m
                jobs:
                  - {name: big, user: alice, usage: [{cpus: 8}]}
                  - {name: spared, user: carol, usage: [{cpus: 8}]}
                expect:
                  - {at: 1m, policy: overuse, do: notify, job: big}
                  - {at: 1m, policy: overuse, do: notify, job: spared}
            """;

    @TempDir
    Path directory;

    private Shell shell;

    @BeforeEach
    void configure() throws IOException {
        shell = new Shell(directory).configured(SITE);
    }

    private Shell.Result test(String scenarios, String... options) throws IOException {
        Files.writeString(directory.resolve("tests.yaml"), scenarios);
        return shell.run(
                ("test-policy tests.yaml " + String.join(" ", options)).strip().split(" "));
    }

    @Test
    void theExampleRulesPassTheirScenarios() {
        Shell.Result result =
                shell.run("test-policy", EXAMPLES.resolve("scenarios.yaml").toString());

        assertThat(result.out()).as(result.err()).endsWith("5 passed, 0 failed.\n");
        assertThat(result.exit()).isZero();
    }

    @Test
    void theManualShowsTheExamplesAsTheyAre() throws IOException {
        List<String> shown = Pattern.compile("(?s)```ya?ml\n(.*?)```")
                .matcher(Files.readString(ROOT.resolve("docs/rules.md")))
                .results()
                .map(block -> block.group(1))
                .toList();

        assertThat(shown).hasSize(2);
        assertThat(EXAMPLES.resolve("corewarden.yaml")).content().endsWith(shown.get(0));
        assertThat(EXAMPLES.resolve("scenarios.yaml")).content().startsWith(shown.get(1));
    }

    @Test
    void aFailureShowsWhatIsMissingWhatCameInsteadAndWhatTheRailsHeldBack() throws IOException {
        Shell.Result result = test(WRONG);

        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.out())
                .containsSubsequence(
                        "FAIL  greed",
                        "missing     1m        overuse: notify job spared",
                        "expected    1m",
                        "overuse: notify job big of alice on node01",
                        "unexpected  3m",
                        "overuse: terminate job big",
                        "was granted 1 CPU",
                        "did not act on job spared of carol on node01: user carol is exempt",
                        "0 passed, 1 failed.");
    }

    @Test
    void aPluginIsTestedLikeARuleAndOneThatIsBrokenFailsEveryScenario() throws IOException {
        ExamplePlugin.dropInto(directory.resolve("plugins"));
        String scenario = """
                scenarios:
                  - name: two at once
                    length: 2m
                    jobs: [{name: try, user: bob, queue: debug, count: 2}]
                    expect: [{at: 1m, policy: debug-queue, do: notify, job: try}]
                """;
        assertThat(test(scenario).out()).contains("1 passed");

        Files.writeString(directory.resolve("plugins/broken.jar"), "not a jar");
        assertThat(test(scenario).out()).contains("FAIL", "broken.jar was disabled");
    }

    @Test
    void jsonHoldsTheSame() throws IOException {
        JsonNode json = new ObjectMapper().readTree(test(WRONG, "--json").out());

        assertThat(json.get("passed").asBoolean(true)).isFalse();
        assertThat(json.at("/files/0/scenarios/0/decisions").findValuesAsText("kind"))
                .containsExactly("missing", "expected", "unexpected");
        assertThat(test("scenarios: 1", "--json").out()).startsWith("{\"passed\":false,\"error\":");
    }

    @Test
    void aDecisionAtAnotherTimeOrWithOtherWordsIsNotTheOneExpected() throws IOException {
        String scenario = """
                  - name: greed
                    length: 2m
                    jobs: [{name: big, user: alice, usage: [{cpus: 8}]}]
                    expect: [{policy: overuse, do: notify, %s}]
                """;

        assertThat(test("scenarios:\n" + scenario.formatted("at: 2m, within: 10s")
                                + scenario.formatted("at: 1m, says: lazy")
                                + scenario.formatted("at: 1m, says: granted"))
                        .out())
                .containsSubsequence("FAIL", "FAIL", "ok ", "1 passed, 2 failed.");
    }

    @Test
    void aVagueExpectationLeavesTheExactOneItsDecisionUnderTheSitesOwnTimings() throws IOException {
        Files.writeString(directory.resolve("quick.yaml"), """
                usage: {window: 2s}
                executor: {poll-interval: 1s}
                policies: {overuse: {steps: [{after: 4s, do: notify}]}}
                """);

        Shell.Result result = test("""
                config: absent.yaml
                scenarios:
                  - name: two
                    length: 12s
                    jobs:
                      - {name: one, user: alice, usage: [{cpus: 8}]}
                      - {name: two, user: bob, usage: [{cpus: 8}]}
                    expect:
                      - {at: 5s, policy: overuse, do: notify}
                      - {at: 5s, policy: overuse, do: notify, user: alice}
                """, "--config=quick.yaml");

        assertThat(result.exit()).as(result.out() + result.err()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            job: big            | job: bug                      | :8: | Write one of: big, spared
            policy: overuse     | policy: overdose              | :8: | is no policy here
            at: 1m              | at: 6m                        | :8: | the scenario ends at 5m
            do: notify          | do: warn                      | :8: | is not allowed here
            user: alice         | user: alice, cpu: 2           | :5: | Did you mean
            user: alice         | user: alice, cpus: 65         | :5: | would never start
            {cpus: 8}           | {cpus: 8}, {cpus: 1}          | :5: | must be later
            name: spared        | name: big                     | :6: | another job has this name
            length: 5m          | length: 5                     | :3: | has no unit
            length: 5m          | length: 8d                    | :3: | out of range
            name: greed         | start: 2027-01-04             | :2: | is missing
            expect:             | expected:                     | :2: | expect: is missing
            scenarios:          | policies:                     | :1: | with --config
            """)
    void aMistakeInTheScenariosIsRefusedWithItsLine(String right, String wrong, String line, String help)
            throws IOException {
        Shell.Result result = test(WRONG.replace(right, wrong));

        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err()).contains("tests.yaml" + line, help);
        assertThat(result.out()).isEmpty();
    }
}
