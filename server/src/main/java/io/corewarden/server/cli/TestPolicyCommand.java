package io.corewarden.server.cli;

import io.corewarden.api.InvalidSettingException;
import io.corewarden.bus.json.Json;
import io.corewarden.bus.text.Durations;
import io.corewarden.bus.text.Text;
import io.corewarden.engine.settings.PolicySettings;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.Site;
import io.corewarden.simulator.scenario.Event;
import io.corewarden.simulator.scenario.Rehearsal;
import io.corewarden.simulator.scenario.Scenario;
import io.corewarden.simulator.scenario.ScenarioFile;
import io.corewarden.simulator.scenario.Verdict;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Plays scenarios under a site's settings. It needs no scheduler and no bus, and writes nothing. */
@Command(
        name = "test-policy",
        description = "Play scenarios under your policies, rules and plugins, and check the decisions.")
final class TestPolicyCommand implements Callable<Integer> {

    private static final int MAX_LINE = 2_000;

    record Results(boolean passed, List<Result> files) {}

    /** {@code config} is left out where the defaults were used. */
    record Result(String file, @Nullable String config, List<Verdict> scenarios) {}

    record Invalid(boolean passed, String error) {}

    private record Suite(Path file, Site site, List<Scenario> scenarios) {}

    private final Host host;
    private final Terminal terminal;

    @Parameters(paramLabel = "FILE", arity = "1..*", description = "Scenarios, in YAML.")
    List<Path> files = List.of();

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "The configuration to test. Default: the one that the scenarios name, else"
                    + " ./corewarden.yaml, else /etc/corewarden/corewarden.yaml, else the defaults.")
    @Nullable
    Path config;

    @Option(names = "--json", description = "Print the results as one JSON object.")
    boolean json;

    TestPolicyCommand(Host host, Terminal terminal) {
        this.host = host;
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        List<Result> results = suites().stream().map(this::play).toList();
        List<Verdict> verdicts =
                results.stream().flatMap(result -> result.scenarios().stream()).toList();
        long failed = verdicts.stream().filter(verdict -> !verdict.passed()).count();
        if (json) {
            terminal.out().println(Json.text(new Results(failed == 0, results)));
        }
        say((verdicts.size() - failed) + " passed, " + failed + " failed.");
        return failed == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    /** Every file is read before any is played, so that a typo in the last costs no wait. */
    private List<Suite> suites() {
        try {
            return files.stream().map(this::suite).toList();
        } catch (InvalidSettingException e) {
            if (json) {
                terminal.out().println(Json.text(new Invalid(false, String.valueOf(e.getMessage()))));
            }
            throw e;
        }
    }

    private Suite suite(Path path) {
        ScenarioFile file = new ScenarioFile(host.workingDirectory().resolve(path));
        Site site = Optional.ofNullable(config)
                .or(file::config)
                .map(given -> Site.read(given, host))
                .orElseGet(() -> Site.find(host));
        List<String> policies =
                site.engine().policies().stream().map(PolicySettings::name).toList();
        return new Suite(path, site, file.scenarios(policies));
    }

    private Result play(Suite suite) {
        Site site = suite.site();
        String source = site.file().map(Path::normalize).map(Path::toString).orElse(null);
        say(suite.file() + ", with " + (source == null ? "the default settings" : source));
        List<Verdict> verdicts = new ArrayList<>();
        for (Scenario scenario : suite.scenarios()) {
            Verdict verdict = Rehearsal.of(
                    scenario, site.engine(), site.usage(), site.executor().settings());
            verdicts.add(verdict);
            say((verdict.passed() ? "  ok    " : "  FAIL  ") + verdict.name());
            if (!verdict.passed() && !json) {
                explain(verdict);
            }
            terminal.out().flush();
        }
        return new Result(suite.file().toString(), source, verdicts);
    }

    private void explain(Verdict verdict) {
        String indent = " ".repeat(8);
        for (Event event : verdict.decisions()) {
            say(indent
                    + "%-10s  %-8s  %s: %s %s"
                            .formatted(
                                    event.kind().label(),
                                    Durations.format(Duration.ofSeconds(event.atSeconds())),
                                    event.policy(),
                                    event.action().label(),
                                    event.subject())
                            .strip());
            if (event.kind() != Event.Kind.EXPECTED) {
                say(indent + " ".repeat(22) + event.text());
            }
        }
        verdict.failures().stream().flatMap(String::lines).forEach(line -> say(indent + line));
        verdict.refusals().forEach(line -> say(indent + line));
    }

    private void say(String line) {
        if (!json) {
            terminal.out().println(Text.printable(line, MAX_LINE));
        }
    }
}
