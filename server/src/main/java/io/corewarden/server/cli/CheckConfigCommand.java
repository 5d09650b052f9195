package io.corewarden.server.cli;

import io.corewarden.api.InvalidSettingException;
import io.corewarden.bus.json.Json;
import io.corewarden.bus.text.Text;
import io.corewarden.engine.settings.PolicySettings;
import io.corewarden.executor.notice.NoticeSettings;
import io.corewarden.server.config.BusSettings;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.SchedulerKind;
import io.corewarden.server.config.Site;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Reads a configuration as the server would. It connects to nothing, but it does load the plugins. */
@Command(name = "check-config", description = "Check a configuration file, and show what it comes to.")
final class CheckConfigCommand implements Runnable {

    /** {@code notices} is left out where the file sets nothing about them. */
    record Valid(
            boolean valid,
            String file,
            String cluster,
            @Nullable String scheduler,
            String dataDir,
            BusSummary bus,
            String http,
            @Nullable List<String> notices,
            Map<String, String> policies) {}

    record BusSummary(boolean embedded, String address, int partitions) {}

    record Invalid(boolean valid, String file, String error) {}

    private final Host host;
    private final Terminal terminal;

    @Parameters(paramLabel = "FILE", description = "The file to check.")
    @Nullable
    Path file;

    @Option(names = "--json", description = "Print the result as one JSON object.")
    boolean json;

    CheckConfigCommand(Host host, Terminal terminal) {
        this.host = host;
        this.terminal = terminal;
    }

    @Override
    public void run() {
        Path given = Objects.requireNonNull(file);
        Valid result;
        List<String> channels;
        try {
            Site site = Site.read(given, host);
            requireSoundPlugins(site);
            site.notices().requireUsableFiles();
            site.console().requireUsableFiles();
            result = summary(given, site);
            channels = site.notices().channels();
        } catch (InvalidSettingException e) {
            if (json) {
                terminal.out().println(Json.text(new Invalid(false, given.toString(), String.valueOf(e.getMessage()))));
            }
            throw e;
        }
        if (json) {
            terminal.out().println(Json.text(result));
            return;
        }
        terminal.out().println(Text.printable(result.file(), 4096) + " is valid.");
        show("cluster", result.cluster());
        show("scheduler", Objects.requireNonNullElse(result.scheduler(), "not set, and the PATH does not settle it"));
        show("data-dir", result.dataDir());
        show(
                "bus",
                (result.bus().embedded() ? "embedded, on " : "your Kafka, at ")
                        + result.bus().address());
        show("http", result.http());
        channels.forEach(channel -> show("notices", channel));
        result.policies().forEach(this::show);
    }

    /** The server would start without them, but whoever checks wants to know. */
    private static void requireSoundPlugins(Site site) {
        List<String> faults = site.engine().policies().stream()
                .flatMap(policy -> Stream.ofNullable(policy.fault())
                        .map(fault -> Text.printable(policy.name(), 255) + " would be disabled: "
                                + fault.reason().replaceFirst("[.]?$", ".")))
                .toList();
        if (!faults.isEmpty()) {
            throw new InvalidSettingException(String.join(" ", faults));
        }
    }

    private void show(String name, String value) {
        terminal.out().printf("  %-10s %s%n", name, Text.printable(value, 4096));
    }

    private static Valid summary(Path file, Site site) {
        BusSettings bus = site.bus();
        return new Valid(
                true,
                file.toString(),
                site.cluster(),
                site.scheduler().map(SchedulerKind::label).orElse(null),
                site.dataDir().toString(),
                bus instanceof BusSettings.Embedded embedded
                        ? new BusSummary(true, embedded.listen().toString(), bus.partitions())
                        : new BusSummary(false, ((BusSettings.External) bus).servers(), bus.partitions()),
                site.http().toString(),
                site.notices().settings().equals(NoticeSettings.DEFAULTS)
                        ? null
                        : site.notices().channels(),
                site.engine().policies().stream()
                        .collect(Collectors.toMap(
                                PolicySettings::name, PolicySettings::terms, (one, other) -> one, TreeMap::new)));
    }
}
