package io.corewarden.server.run;

import io.corewarden.bus.BusAddress;
import io.corewarden.executor.ExecutorRuntime;
import io.corewarden.executor.journal.FileJournal;
import io.corewarden.executor.scheduler.Scheduler;
import io.corewarden.server.broker.EmbeddedBroker;
import io.corewarden.server.bus.Bus;
import io.corewarden.server.bus.BusException;
import io.corewarden.server.bus.Failures;
import io.corewarden.server.bus.Topics;
import io.corewarden.server.config.BusSettings;
import io.corewarden.server.config.Endpoint;
import io.corewarden.server.config.Site;
import io.quarkus.runtime.Quarkus;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One process's roles. The executor starts first and needs nothing else, so a suspension ends on time even
 * while the bus is away. Then come the broker, the topics and Quarkus.
 */
public final class Server {

    private static final Logger LOG = System.getLogger(Server.class.getName());
    private static final Duration FOREVER = Duration.ofDays(36_500);

    private final Launch launch;
    private final Site site;
    private final Front front;
    private final Lifetime lifetime;

    public Server(Launch launch, Lifetime lifetime) {
        this.launch = launch;
        this.site = launch.site();
        this.front = new Front(launch);
        this.lifetime = lifetime;
    }

    /** Makes {@link #run} return. */
    public static void stop() {
        Quarkus.asyncExit();
    }

    /** Runs until stopped, and gives the exit code. {@code onStart} must not block. */
    public int run(Consumer<BusAddress> onStart) {
        if (launch.roles().contains(Role.ENGINE)) {
            // A mistake is refused before anything starts: a brief executor's sign of life would hold off the watchdog.
            site.engine();
        }
        requireFree(launch.http());
        try (EarlyLog early = new EarlyLog(launch.logFile().isEmpty());
                ExecutorRuntime executor =
                        launch.scheduler().map(this::startExecutor).orElse(null);
                EmbeddedBroker broker = startBroker()) {
            lifetime.interruptibly(this::awaitBus);
            if (lifetime.isEnding()) {
                return 0;
            }
            BusAddress bus = broker == null ? Bus.address(site) : broker.address();
            Topics.ensure(bus, site.bus());
            site.keepDecisions().ifPresent(time -> keepDecisions(bus, time));
            Optional<FirstToken> firstToken = prepareConsole();
            Map<String, String> settings = QuarkusSettings.of(launch, bus, front.certificate());
            RocksLibrary.load(site.dataDir());
            early.close();
            return runQuarkus(settings, new Running(launch, bus, executor, () -> {
                announce(bus);
                firstToken.ifPresent(this::announce);
                onStart.accept(bus);
            }));
        }
    }

    private ExecutorRuntime startExecutor(Scheduler scheduler) {
        boolean open = site.bus() instanceof BusSettings.External
                && !Bus.address(site).authenticates()
                && !site.executor().trustsUnauthenticatedBus();
        String refusal = "the bus asks for no login, so anybody could write decisions. Add SASL or a client"
                + " certificate to bus.properties, or set executor.trust-unauthenticated-bus";
        if (open) {
            LOG.log(Level.WARNING, "Nothing will be enforced: " + refusal + ".");
        }
        // Not a reason to stay down, since there may be jobs to resume.
        site.notices().unusableFiles().forEach(error -> LOG.log(Level.ERROR, error));
        site.notices().channels().forEach(channel -> LOG.log(Level.INFO, "Notices: " + channel + "."));
        Path journal = site.dataDir().resolve("journal");
        try {
            return ExecutorRuntime.start(
                    site.cluster(),
                    site.executor().settings(),
                    site.notices().settings(),
                    scheduler,
                    FileJournal.open(journal),
                    open ? refusal : null);
        } catch (FileSystemException e) {
            throw new StartException(
                    "the executor cannot keep its journal in " + journal + " (" + Failures.reason(e)
                            + "). Set data-dir to a directory that this account can write.",
                    e);
        } catch (IOException e) {
            throw new StartException(String.valueOf(e.getMessage()), e);
        }
    }

    private @Nullable EmbeddedBroker startBroker() {
        return launch.roles().contains(Role.BROKER) && site.bus() instanceof BusSettings.Embedded embedded
                ? EmbeddedBroker.start(site.cluster(), embedded)
                : null;
    }

    private void awaitBus() {
        if (launch.roles().contains(Role.BROKER)) {
            return;
        }
        try {
            Bus.await(site, FOREVER, why -> LOG.log(Level.WARNING, "Waiting, since " + why));
        } catch (BusException e) {
            if (!lifetime.isEnding()) {
                throw e;
            }
        }
    }

    /** A site's own Kafka may not let us, which is no reason to stay down. */
    private static void keepDecisions(BusAddress bus, Duration time) {
        try {
            Topics.keepDecisions(bus, time);
        } catch (BusException e) {
            LOG.log(Level.ERROR, "bus.keep-decisions is not in force: " + e.getMessage());
        }
    }

    private Optional<FirstToken> prepareConsole() {
        if (!launch.roles().contains(Role.CONSOLE)) {
            return Optional.empty();
        }
        site.console().unusableFiles().forEach(error -> LOG.log(Level.ERROR, error));
        TokenFiles tokens = new TokenFiles(site);
        try {
            // Whoever keeps the log to itself, as the demo does, also hands out its own way in.
            return launch.logFile().isPresent() ? Optional.empty() : FirstToken.make(tokens, Instant.now());
        } catch (IOException e) {
            throw new StartException(
                    "the console cannot keep its tokens in " + tokens.directory() + " (" + Failures.reason(e)
                            + "). Set data-dir to a directory that this account can write.",
                    e);
        }
    }

    private static int runQuarkus(Map<String, String> settings, Running running) {
        settings.forEach((key, value) -> System.setProperty(key, value.replace("$", "\\$")));
        Wiring.handOver(running);
        AtomicInteger exitCode = new AtomicInteger();
        Quarkus.run(null, (code, failure) -> exitCode.set(code));
        return exitCode.get();
    }

    private void announce(BusAddress bus) {
        String roles = launch.roles().stream().sorted().map(Role::label).collect(Collectors.joining(", "));
        LOG.log(Level.INFO, "Running " + roles + " for " + bus + ". Health: " + front.address() + "/q/health");
        if (launch.roles().contains(Role.CONSOLE)) {
            LOG.log(Level.INFO, "Console: " + front.url());
        }
        if (launch.roles().contains(Role.ENGINE)) {
            site.engine()
                    .policies()
                    .forEach(policy -> LOG.log(Level.INFO, "Policy " + policy.name() + ", " + policy.terms() + "."));
        }
    }

    private void announce(FirstToken token) {
        System.out.println(token.announcement(front.url(), printsToTerminal()));
    }

    /** Some Java releases have a {@code System.console()} even when the output goes to a file. */
    private static boolean printsToTerminal() {
        try {
            return Files.readSymbolicLink(Path.of("/proc/self/fd/1")).toString().matches("/dev/(pts/|tty).*");
        } catch (IOException e) {
            return false;
        }
    }

    /** Quarkus would find out last, and answer with a stack trace. */
    private static void requireFree(Endpoint http) {
        try (ServerSocket probe = new ServerSocket()) {
            probe.setReuseAddress(true);
            probe.bind(new InetSocketAddress(http.host(), http.port()));
        } catch (IOException e) {
            throw new StartException(
                    "cannot serve HTTP on " + http + " (" + Failures.reason(e)
                            + "). Is another server running? If not, choose another address with --http or http.listen.",
                    e);
        }
    }
}
