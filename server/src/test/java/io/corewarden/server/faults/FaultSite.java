package io.corewarden.server.faults;

import static io.corewarden.server.faults.Patiently.await;
import static io.corewarden.server.faults.Patiently.measured;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.Credential;
import io.corewarden.bus.Topic;
import io.corewarden.server.bus.Bus;
import io.corewarden.server.config.Endpoint;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.Site;
import io.corewarden.server.faults.Wiretap.Hold;
import io.corewarden.server.faults.Wiretap.Request;
import io.corewarden.server.run.TokenFiles;
import io.corewarden.server.system.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.common.protocol.ApiKeys;

/** The packaged product around a real Slurm, on short timings, with its roles in as many processes as a test wants. */
final class FaultSite implements AutoCloseable {

    static final String TERMINATED = "terminated";
    static final String SUSPENDED_BRIEFLY = "suspended-briefly";
    static final String SUSPENDED_LONG = "suspended-long";

    private static final String YAML = """
            cluster: lab
            scheduler: slurm
            data-dir: data
            bus: %s
            usage: {window: 2s, roll-up: 2s, count: cores}
            executor: {poll-interval: 1s, trust-unauthenticated-bus: true, slurm: {bin-dir: '%s'}}
            rails: {actions-per-minute: 100, actions-per-user-per-hour: 1000, expire-after: 10m}
            policies:
              overuse: {mode: enforce, steps: [{after: 2s, do: notify}]}
              capacity: {mode: 'off'}
              fair-share:
                {mode: enforce, wait: 1s, min-run: 1s, max-suspensions: 100, start-timeout: 5m, memory: ignore,
                 shares: {alice: 0.1, bob: 2, carol: 2}}
            rules:
            """;

    /** It rests on a measurement, so a decision proves that every role works. */
    private static final String RULE = """
              %1$s:
                mode: enforce
                when: job.name == '%1$s' && job.used < 1
                message: It breaks a rule.
                steps: [{after: 1s, do: notify}, {after: 2s, %2$s}]
            """;

    /** For each role, a request without which it cannot work, and which the check of the bus does not make. */
    private static final Map<String, Predicate<Request>> VITAL = Map.of(
            "aggregator", request -> request.is(ApiKeys.JOIN_GROUP, "aggregator"),
            "engine", request -> request.is(ApiKeys.INIT_PRODUCER_ID, "engine"),
            "executor", request -> request.is(ApiKeys.JOIN_GROUP, "decisions"),
            "console", request -> request.is(ApiKeys.FETCH, "consumer-null"));

    final Cluster cluster = new Cluster();
    final Path configuration = cluster.lab.directory().resolve("corewarden.yaml");
    final SmallDisk disk;

    private final Path credential = configuration.resolveSibling("agent.credential");
    final Service agent = new Service(
            "agent",
            address -> cluster.lab.commandOnOuterNetwork(
                    Cluster.MEASURED_HOST,
                    Program.corewarden(
                            "agent", "--credential=" + credential, "--interval=1s", "--metrics=" + address)));

    private final Endpoint broker = FreePorts.next();
    private final Wiretap tap = new Wiretap(broker);
    private final List<Service> services = new ArrayList<>();
    private Witness witness;

    /** The journal has a disk to itself. */
    FaultSite() throws IOException {
        this("data/journal", "1m");
    }

    private FaultSite(String onDisk, String size) throws IOException {
        disk = new SmallDisk(configuration.resolveSibling(onDisk), size);
    }

    /** The journal shares its disk with the broker and the aggregator, as it does by default. */
    static FaultSite onOneDisk() throws IOException {
        return new FaultSite("data", "256m");
    }

    /** With the embedded broker. Each argument is one process's roles. */
    void start(String... processes) throws Exception {
        launch("{listen: '%s', advertise: '%s', partitions: 2}".formatted(broker, tap.address()), processes);
        role("broker").awaitReady();
        measure();
    }

    /** With a Kafka that asks for no login. */
    void startOn(String servers, String... processes) throws Exception {
        launch("{bootstrap-servers: '%s', partitions: 3}".formatted(servers), processes);
        measure();
    }

    Witness witness() {
        return witness;
    }

    /** Every process but the agent. */
    List<Service> services() {
        return List.copyOf(services);
    }

    Service role(String role) {
        return services.stream()
                .filter(service -> service.name().contains(role))
                .findFirst()
                .orElseThrow();
    }

    /** One more server, which the caller starts and ends. */
    Service another(String role, Path file) {
        return new Service("second-" + role, address -> new ProcessBuilder(server(role, file, address)));
    }

    /** One more executor that sees the first one's journal. */
    Service besideTheExecutor() {
        return new Service("executor-beside", address -> onJournalsDisk("executor", address));
    }

    /** The configuration of a server elsewhere, which has its own data directory and the same bus. */
    Path elsewhere() throws IOException {
        Path directory = Files.createTempDirectory(cluster.lab.directory(), "elsewhere-");
        copy("bus/services.credential", directory);
        return Files.copy(configuration, directory.resolve(configuration.getFileName()));
    }

    /** Likewise, with a copy of the executor's files. */
    Path copied() throws IOException {
        Path file = elsewhere();
        copy("journal/journal", file.getParent());
        copy("journal/member", file.getParent());
        return file;
    }

    Path journal() {
        return data("journal/journal");
    }

    /** Runs one of the product's commands as the server is run, to its end. */
    Program run(String... words) throws IOException, InterruptedException {
        List<String> command = Program.corewarden(words);
        command.add("--config=" + configuration);
        try (Program program = new Program(words[0], new ProcessBuilder(disk.around(command)))) {
            program.awaitExit();
            return program;
        }
    }

    String askConsole(String path) throws IOException {
        String token = Files.readString(new TokenFiles(site()).firstTokenFile()).strip();
        return role("console")
                .get("/api/v1" + path, "Authorization", "Bearer " + token)
                .body();
    }

    boolean agentIsConnected() {
        return agent.get("/metrics").body().contains("\ncorewarden_agent_bus_up 1");
    }

    /** Holds the commit of the engine's nth transaction from now that the broker shows open with a decision in it. */
    Hold holdDecision(int nth) {
        return holdCommit("engine", Topic.DECISIONS, nth);
    }

    /** Likewise, the aggregator's next with a window in it. */
    Hold holdWindow() {
        return holdCommit("aggregator", Topic.NODE_USAGE, 1);
    }

    Hold holdSample() {
        return tap.hold(request -> request.is(ApiKeys.PRODUCE, "agent"));
    }

    /**
     * Starts a dead service. Each of its roles in turn is kept from working while all else is well, and it must then be
     * live and not ready. Ready is only its own word, so this also waits until it has done {@code work}.
     */
    void restart(Service service, String work, Callable<Boolean> done) {
        List<Hold> holds = VITAL.entrySet().stream()
                .filter(role -> service.name().contains(role.getKey()))
                .map(role -> tap.hold(role.getValue()))
                .toList();
        long began = System.nanoTime();
        service.start();
        for (Hold hold : holds) {
            try (hold) {
                await(service.name() + " reaches the bus")
                        .failFast(service::assertRuns)
                        .until(() -> {
                            Service.Answer answer = service.ready();
                            assertThat(answer.status()).as(answer.body()).isNotEqualTo(200);
                            return hold.hasCaught()
                                    && answer.body().matches("(?s).*\"bus\",\\s*\"status\":\\s*\"UP\".*");
                        });
                service.assertLive();
            }
        }
        service.awaitReady();
        measured(service.name() + ", from its restart until it is ready", began);
        await(work).until(done);
        measured(service.name() + ", from its restart until " + work, began);
    }

    void startWhatIsDead() {
        Stream.concat(services.stream(), Stream.of(agent))
                .filter(service -> !service.runs())
                .forEach(Service::start);
    }

    void awaitAllReady() {
        services.forEach(Service::awaitReady);
        await("the agent sends").until(this::agentIsConnected);
    }

    /** Puts back whatever a test left broken, so that one failure does not become many. */
    void tidy() throws IOException {
        tap.releaseAll();
        cluster.mend();
        disk.free();
        cluster.cancelGuests();
        startWhatIsDead();
        awaitAllReady();
        cluster.awaitNothingSuspendedOrFenced();
    }

    @Override
    public void close() throws IOException {
        try (cluster;
                disk;
                tap;
                Witness reading = witness) {
            agent.close();
            services.forEach(Service::close);
        }
    }

    private void launch(String bus, String... processes) throws IOException {
        Files.writeString(
                configuration,
                YAML.formatted(bus, cluster.commands())
                        + RULE.formatted(TERMINATED, "do: terminate")
                        + RULE.formatted(SUSPENDED_BRIEFLY, "do: suspend, for: 20s")
                        + RULE.formatted(SUSPENDED_LONG, "do: suspend, for: 1h"));
        for (String roles : processes) {
            services.add(new Service(roles, address -> onJournalsDisk(roles, address)).start());
        }
    }

    private void measure() throws Exception {
        run("enroll", "--out=" + credential).succeeds();
        agent.start();
        awaitAllReady();
        Path login = data("bus/services.credential");
        witness = new Witness(Files.exists(login) ? Credential.read(login).bus() : Bus.address(site()));
    }

    private Path data(String file) {
        return disk.fromOutside(configuration.resolveSibling("data").resolve(file));
    }

    private void copy(String file, Path site) throws IOException {
        Path target = site.resolve("data").resolve(file);
        Files.createDirectories(target.getParent());
        Files.copy(data(file), target);
    }

    private Hold holdCommit(String client, Topic topic, int nth) {
        AtomicInteger seen = new AtomicInteger();
        return tap.hold(request -> seen.get() < nth
                && request.is(ApiKeys.END_TXN, client)
                && witness.isInOpenTransaction(topic)
                && seen.incrementAndGet() == nth);
    }

    private ProcessBuilder onJournalsDisk(String roles, Endpoint address) {
        return new ProcessBuilder(disk.around(server(roles, configuration, address)));
    }

    private Site site() {
        return Site.read(configuration, Host.current());
    }

    private static List<String> server(String roles, Path file, Endpoint address) {
        return Program.corewarden("server", "--config=" + file, "--roles=" + roles, "--http=" + address);
    }
}
