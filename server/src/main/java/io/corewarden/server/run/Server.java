package io.corewarden.server.run;

import io.corewarden.bus.BusAddress;
import io.corewarden.executor.ExecutorRuntime;
import io.corewarden.executor.journal.FileJournal;
import io.corewarden.executor.scheduler.Scheduler;
import io.corewarden.server.broker.EmbeddedBroker;
import io.corewarden.server.bus.Bus;
import io.corewarden.server.bus.BusException;
import io.corewarden.server.bus.Deadline;
import io.corewarden.server.bus.ExecutorSeat;
import io.corewarden.server.bus.Failures;
import io.corewarden.server.bus.Topics;
import io.corewarden.server.config.BusSettings;
import io.corewarden.server.config.Site;
import io.corewarden.server.config.SiteCertificate;
import io.quarkus.runtime.Quarkus;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One process's roles. The executor starts first and needs nothing else, so a suspension ends on time even
 * while the bus is away. Then come the broker, the topics and Quarkus.
 */
public final class Server {

    private static final Logger LOG = System.getLogger(Server.class.getName());
    private static final Duration LAST_ROUND = Duration.ofSeconds(20);

    private final Launch launch;
    private final Site site;
    private final Front front;
    private final Lifetime lifetime;
    private final ExecutorSeat seat;

    public Server(Launch launch, Lifetime lifetime) {
        this.launch = launch;
        this.site = launch.site();
        this.front = new Front(launch);
        this.lifetime = lifetime;
        this.seat = new ExecutorSeat(journalDirectory());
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
        DataFormat.require(site.dataDir());
        Lz4Library.load();
        try (EarlyLog early = new EarlyLog(launch.logFile().isEmpty())) {
            Optional<SiteCertificate> certificate = front.certificate();
            try (StandIn standIn = StandIn.open(launch.http(), certificate)) {
                return runRoles(standIn, certificate, early, onStart);
            } catch (BusException e) {
                // A signal ends a wait for the bus by interrupting it.
                if (lifetime.isEnding()) {
                    return 0;
                }
                throw e;
            }
        }
    }

    private int runRoles(
            StandIn standIn, Optional<SiteCertificate> certificate, EarlyLog early, Consumer<BusAddress> onStart) {
        BusWait wait = new BusWait(lifetime, standIn::waitsSince);
        try (ExecutorRuntime executor = launch.scheduler()
                        .map(scheduler -> startExecutor(scheduler, wait))
                        .orElse(null);
                EmbeddedBroker broker = startBroker(executor)) {
            BusAddress bus = broker == null ? wait.forBus(site) : broker.address();
            wait.untilAnswered(() -> Topics.ensure(bus, site.bus()));
            if (executor != null) {
                wait.untilAnswered(() -> seat.requireFree(bus, wait::tell));
            }
            site.keepDecisions().ifPresent(time -> keepDecisions(bus, time));
            Optional<FirstToken> firstToken = prepareConsole();
            BusAddress own = broker == null ? bus : broker.fromWithin();
            Map<String, String> settings = new HashMap<>(QuarkusSettings.of(launch, own, certificate));
            wait.untilAnswered(() -> settings.putAll(RecoverySettings.of(launch, bus, seat)));
            RocksLibrary.load(site.dataDir());
            if (lifetime.isEnding()) {
                return 0;
            }
            early.close();
            return runQuarkus(settings, new Running(launch, own, executor, () -> {
                // Quarkus takes the port straight after this.
                standIn.close();
                announce(bus);
                firstToken.ifPresent(this::announce);
                onStart.accept(bus);
            }));
        }
    }

    private ExecutorRuntime startExecutor(Scheduler scheduler, BusWait wait) {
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
        return ExecutorRuntime.start(
                site.cluster(),
                site.executor().settings(),
                site.notices().settings(),
                scheduler,
                openJournal(wait),
                open ? refusal : null);
    }

    /** A second executor is stopped here, before it takes the first one's marks for a lost journal's. */
    private FileJournal openJournal(BusWait wait) {
        FileJournal journal = openJournal(journalDirectory());
        try {
            if (!launch.roles().contains(Role.BROKER)) {
                wait.untilAnswered(() -> seat.requireFreeIfKnown(site, wait::tell));
            }
            return journal;
        } catch (RuntimeException e) {
            journal.close();
            throw e;
        }
    }

    private Path journalDirectory() {
        return site.dataDir().resolve("journal");
    }

    private static FileJournal openJournal(Path journal) {
        try {
            return FileJournal.open(journal);
        } catch (FileSystemException e) {
            throw new StartException(
                    "the executor cannot keep its journal in " + journal + " (" + Failures.reason(e)
                            + "). Set data-dir to a directory that this account can write.",
                    e);
        } catch (IOException e) {
            throw new StartException(String.valueOf(e.getMessage()), e);
        }
    }

    private @Nullable EmbeddedBroker startBroker(@Nullable ExecutorRuntime executor) {
        if (!launch.roles().contains(Role.BROKER) || !(site.bus() instanceof BusSettings.Embedded embedded)) {
            return null;
        }
        Runnable lastRound = executor != null && isSuspending(executor) ? () -> outlastBroker(executor) : () -> {};
        try {
            return EmbeddedBroker.start(site.cluster(), embedded, lastRound);
        } catch (BusException e) {
            lastRound.run();
            throw e;
        }
    }

    /**
     * A server that fails at each restart, as on a full disk, still gives the signs of life that hold off the watchdog.
     * So each time its executor must live long enough to resume what is due.
     */
    private void outlastBroker(ExecutorRuntime executor) {
        LOG.log(Level.WARNING, "The broker did not start. The executor first resumes what is due.");
        Deadline deadline = Deadline.after(LAST_ROUND);
        while (isSuspending(executor) && !lifetime.isEnding()) {
            if (!deadline.pauseForRetry()) {
                return;
            }
        }
    }

    private static boolean isSuspending(ExecutorRuntime executor) {
        return executor.status().suspensions() > 0 || executor.figures().openLoans() > 0;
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
        AtomicReference<@Nullable Throwable> failed = new AtomicReference<>();
        // Quarkus logs no failure that it hands to us.
        Quarkus.run(null, (code, failure) -> {
            exitCode.set(code);
            failed.set(failure);
        });
        Throwable failure = failed.get();
        if (failure != null) {
            throw new StartException("the services could not start: " + Failures.reason(failure) + ".", failure);
        }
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
}
