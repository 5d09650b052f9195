package io.corewarden.server.config;

import io.corewarden.aggregator.AggregatorSettings;
import io.corewarden.api.InvalidSettingException;
import io.corewarden.api.Settings;
import io.corewarden.engine.settings.EngineSettings;
import io.corewarden.engine.settings.SettingsFile;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One site's configuration. Every way of making one throws {@link InvalidSettingException} for a wrong file, except that
 * the engine's sections are left to {@link #engine}.
 *
 * @param file empty when all is by default
 * @param scheduler as configured, or else the one whose commands are on the PATH; empty if none's or several's are
 * @param keepDecisions empty to leave the topics as they are
 */
public record Site(
        Optional<Path> file,
        String cluster,
        Optional<SchedulerKind> scheduler,
        Path dataDir,
        BusSettings bus,
        Optional<Duration> keepDecisions,
        Endpoint http,
        ConsoleSection console,
        AggregatorSettings usage,
        EngineSections engineSections,
        ExecutorSection executor,
        NoticesSection notices) {

    public static final String FILE_NAME = "corewarden.yaml";

    static final Endpoint DEFAULT_HTTP = new Endpoint(Endpoint.LOOPBACK, 9470);

    /** From the working directory's file, or else the system's, or else the defaults. */
    public static Site find(Host host) {
        return Stream.of(host.workingDirectory().resolve(FILE_NAME), host.systemFile())
                // A file that may be there but cannot be read is an error, and never a reason to use the defaults.
                .filter(file -> !Files.notExists(file, LinkOption.NOFOLLOW_LINKS))
                .findFirst()
                .map(file -> read(file, host))
                .orElseGet(() -> of("", Optional.empty(), host));
    }

    public static Site read(Path file, Host host) {
        Path absolute = host.workingDirectory().resolve(file);
        return of(SettingsFile.textOf(absolute), Optional.of(absolute), host);
    }

    /**
     * The first call loads the plugins and compiles the rules, so it is only for what runs or checks policies.
     *
     * @throws InvalidSettingException for a mistake in the engine's sections
     */
    public EngineSettings engine() {
        return engineSections.load();
    }

    /** Whether the two differ only in the engine's settings, which need no restart. */
    public boolean startsLike(Site other) {
        return equals(new Site(
                other.file,
                other.cluster,
                other.scheduler,
                other.dataDir,
                other.bus,
                other.keepDecisions,
                other.http,
                other.console,
                other.usage,
                engineSections,
                other.executor,
                other.notices));
    }

    private static Site of(String text, Optional<Path> file, Host host) {
        String name = file.map(Path::toString).orElse("the defaults");
        SettingsFile settings = SettingsFile.parseWithout(EngineSettings.KEYS, name, text);
        Site site = of(settings.root(), file, new EngineSections(name, text, file.map(Path::getParent)), host);
        settings.rejectUnknownKeys();
        return site;
    }

    /** Every other section is read here; whatever is left unread is an unknown key. */
    static Site of(Settings root, Optional<Path> file, EngineSections engine, Host host) {
        Path base = file.map(Path::getParent).orElse(host.workingDirectory());
        Path dataDir = dataDir(root, base, host);
        return new Site(
                file,
                cluster(root),
                scheduler(root, host),
                dataDir,
                BusSection.read(root.section("bus"), dataDir, base),
                BusSection.keepDecisions(root.section("bus")),
                Endpoint.read(root.section("http"), "listen", DEFAULT_HTTP.port())
                        .orElse(DEFAULT_HTTP),
                ConsoleSection.read(root.section("console"), base),
                UsageSection.read(root.section("usage")),
                engine,
                ExecutorSection.read(root.section("executor"), base),
                NoticesSection.read(root.section("notices"), base));
    }

    /** With a dot in it, one cluster's prefix could cover another's topics. */
    private static String cluster(Settings root) {
        String cluster = root.text("cluster").orElse("default");
        if (!cluster.matches("[A-Za-z0-9][A-Za-z0-9_-]{0,63}")) {
            throw root.invalid(
                    "cluster",
                    "this becomes part of topic names. Use up to 64 letters, digits, hyphens and underscores,"
                            + " beginning with a letter or digit.");
        }
        return cluster;
    }

    private static Optional<SchedulerKind> scheduler(Settings root, Host host) {
        return root.choice("scheduler", List.of(SchedulerKind.values())).or(() -> {
            List<SchedulerKind> found = SchedulerKind.foundOn(host.searchPath());
            return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
        });
    }

    private static Path dataDir(Settings root, Path base, Host host) {
        Optional<String> given = root.text("data-dir");
        if (given.isEmpty()) {
            return host.defaultDataDir();
        }
        String text = given.get();
        // Kafka reads the path of its log as a list.
        if (text.isBlank() || text.contains(",")) {
            throw root.invalid("data-dir", "give the path of a directory, with no comma in it.");
        }
        try {
            return (text.startsWith("~/") ? host.home().resolve(text.substring(2)) : base.resolve(text)).normalize();
        } catch (InvalidPathException e) {
            throw root.invalid("data-dir", "this is not a path (" + e.getReason() + "). Give the path of a directory.");
        }
    }
}
