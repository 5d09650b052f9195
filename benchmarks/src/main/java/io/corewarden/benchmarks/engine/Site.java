package io.corewarden.benchmarks.engine;

import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.engine.EngineStatus;
import io.corewarden.bus.engine.Refusal;
import io.corewarden.bus.json.Json;
import io.corewarden.engine.Engine;
import io.corewarden.engine.settings.EngineSettings;
import io.corewarden.engine.settings.SettingsFile;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** The real engine on a simulated clock, fed the bytes that the bus would bring it. */
final class Site {

    private static final String NAME = "bench";
    private static final int POLL_SECONDS = 15;

    /** The defaults, but that strays and drift are told of sooner. */
    private static final String SETTINGS = """
            exemptions:
              - {user: backup, until: 2099-01-01}
              - {queue: teaching, until: 2099-01-01}
              - {node: login1, until: 2099-01-01}
            policies:
              stray: {steps: [{after: 30s, do: notify}]}
              capacity: {settle: 10s, steps: [{after: 15s, do: notify}]}
            """;

    final Agents agents;
    Costs ticks = new Costs();
    Costs intake = new Costs();

    private final Cluster cluster;
    private final Engine engine;
    private final List<Message> inbox = new ArrayList<>();
    private final List<Decision> decisions = new ArrayList<>();
    private final Set<String> reasonsForNoLoan = new HashSet<>();
    private Instant now = Instant.parse("2027-01-04T10:00:00Z");
    private EngineSettings settings = settings("");

    Site(int nodes) throws UnreadableRecordException {
        cluster = new Cluster(nodes);
        agents = new Agents(cluster);
        engine = new Engine(NAME, ((InstantSource) () -> now).withZone(ZoneOffset.UTC), () -> settings);
        for (Message message : cluster.firstPoll(now.minusSeconds(POLL_SECONDS))) {
            engine.accept(message);
        }
    }

    private static EngineSettings settings(String more) {
        SettingsFile file = SettingsFile.parse("corewarden.yaml", SETTINGS + more);
        EngineSettings settings = EngineSettings.read(file.root());
        file.rejectUnknownKeys();
        return settings;
    }

    void configure(String more) {
        settings = settings(more);
    }

    void startCounting() {
        ticks = new Costs();
        intake = new Costs();
        decisions.clear();
    }

    void playSecond() throws Exception {
        if (now.getEpochSecond() % POLL_SECONDS == 0) {
            inbox.addAll(cluster.poll(now));
        }
        inbox.addAll(agents.at(now));
        intake.add(Meter.of(() -> {
            for (Message message : inbox) {
                engine.accept(message);
            }
        }));
        inbox.clear();
        List<Message> written = new ArrayList<>();
        ticks.add(Meter.of(() -> written.addAll(engine.tick())));
        require(engine.standingDown().isEmpty(), "the engine stood down: " + engine.standingDown());
        for (Message message : written) {
            read(message);
        }
        now = now.plusSeconds(1);
    }

    private void read(Message message) throws UnreadableRecordException {
        if (message.topic() == Topic.DECISIONS) {
            Decision decision = Decision.read(message);
            decisions.add(decision);
            inbox.add(
                    new Outcome(decision.id(), now, decision.action(), decision.subject(), Outcome.Status.OBSERVED, "")
                            .toMessage(NAME));
        } else if (message.key().startsWith(Refusal.TABLE + "/") && message.value() != null) {
            Refusal refusal = Json.read(message, Refusal.class);
            require(refusal.rail() != Refusal.Rail.POLICY_FAILED, refusal.reason());
            reasonsForNoLoan.add(String.valueOf(refusal.code()));
        }
    }

    void requireRightFindings() {
        Set<String> greedy = Set.copyOf(cluster.greedyJobs());
        requireOpen("overuse", greedy.size());
        requireOpen("stray", agents.strays());
        requireOpen("capacity", 1);
        for (Decision decision : decisions) {
            require(
                    !decision.policy().equals("overuse")
                            || greedy.contains(decision.subject().job()),
                    "an innocent job was accused: " + decision);
        }
    }

    void requireFairLoans() {
        require(!loans().isEmpty() && reasonsForNoLoan.contains("over-share"), "fair share had no work");
        for (Decision loan : loans()) {
            require(
                    !Users.isHeavy(Objects.requireNonNull(loan.subject().user()))
                            && Objects.requireNonNull(loan.loan()).victims().stream()
                                    .allMatch(victim -> Users.isHeavy(Objects.requireNonNull(victim.user()))),
                    "a loan went the wrong way: " + loan);
        }
    }

    void requireNoLoans(String reason) {
        require(loans().isEmpty() && reasonsForNoLoan.contains(reason), "no loan was due, for the reason " + reason);
    }

    void requireOpen(String policy, long findings) {
        EngineStatus.PolicyStatus status = engine.status().orElseThrow().policies().stream()
                .filter(each -> each.name().equals(policy))
                .findFirst()
                .orElseThrow();
        require(status.openFindings() == findings, findings + " findings were due, unlike " + status);
    }

    int greedyJobs() {
        return cluster.greedyJobs().size();
    }

    private List<Decision> loans() {
        return decisions.stream()
                .filter(decision -> decision.action() == Action.LEND)
                .toList();
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalStateException(otherwise);
        }
    }
}
