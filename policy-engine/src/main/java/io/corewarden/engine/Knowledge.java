package io.corewarden.engine;

import io.corewarden.bus.Message;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.engine.Refusal;
import io.corewarden.bus.json.Json;
import io.corewarden.bus.proposal.Proposal;
import io.corewarden.bus.state.StateChange;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.bus.usage.UserUsage;
import io.corewarden.engine.guard.Guards;
import io.corewarden.engine.ladder.Episode;
import io.corewarden.engine.loan.LoanBook;
import io.corewarden.engine.loan.Recalls;
import io.corewarden.engine.nodes.NodeBook;
import io.corewarden.engine.proposal.Inbox;
import io.corewarden.engine.rails.Budgets;
import io.corewarden.engine.rails.Controls;
import io.corewarden.engine.rails.Refusals;
import io.corewarden.engine.state.Table;
import io.corewarden.engine.state.Times;
import io.corewarden.engine.view.History;
import io.corewarden.engine.view.Measurements;
import io.corewarden.engine.view.MemoryPeaks;
import io.corewarden.engine.view.SchedulerState;
import io.corewarden.engine.view.Suspensions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** All that the engine knows. Every part of it but the guards can be rebuilt from the topics. */
final class Knowledge {

    private static final int MAX_OUTCOMES = 50_000;
    private static final Duration SWEEP_EVERY = Duration.ofHours(1);

    final Measurements measurements = new Measurements();
    final Controls controls = new Controls();
    final Table<Episode> episodes = new Table<>("episode", Episode.class);
    final Table<Budgets.Spend> spends = new Table<>("spend", Budgets.Spend.class);
    final Table<Refusal> refusals = new Table<>(Refusal.TABLE, Refusal.class);

    private final Table<Suspensions.Tally> tallies = new Table<>("suspensions", Suspensions.Tally.class);
    private final Table<MemoryPeaks.Peak> peakRows = new Table<>("memory", MemoryPeaks.Peak.class);
    final Suspensions suspensions = new Suspensions(tallies);
    final SchedulerState scheduler = new SchedulerState(suspensions);
    final MemoryPeaks peaks = new MemoryPeaks(peakRows);
    final LoanBook loans = new LoanBook(scheduler, suspensions, this::outcome);

    final NodeBook nodes = new NodeBook(scheduler, episodes, this::outcome);

    final Recalls recalls = new Recalls(scheduler, this::outcome);
    final Guards guards = new Guards();
    final Bulletin bulletin = new Bulletin();
    final Inbox proposals;

    private final List<Table<?>> tables = new ArrayList<>();
    private Instant tickTime = Instant.EPOCH;
    private Instant nextSweep = Instant.MIN;

    /** Kept whether awaited or not, since a replay may bring an outcome before its episode. */
    private final Map<String, Outcome> outcomes = new LinkedHashMap<>();

    Knowledge(String cluster) {
        proposals = new Inbox(cluster);
        tables.addAll(List.of(episodes, spends, refusals, tallies, peakRows, recalls.table()));
        tables.addAll(loans.tables());
        tables.addAll(nodes.tables());
        tables.addAll(proposals.tables());
    }

    void accept(Message message) throws UnreadableRecordException {
        switch (message.topic()) {
            case NODE_USAGE -> accept(Json.read(message, NodeUsage.class));
            case USER_USAGE -> measurements.accept(Json.read(message, UserUsage.class));
            case CLUSTER_STATE -> StateChange.read(message).ifPresent(scheduler::accept);
            case OUTCOMES -> remember(Outcome.read(message));
            case CONTROL -> controls.accept(message);
            case ENGINE_STATE -> {
                bulletin.restore(message);
                for (Table<?> table : tables) {
                    table.restore(message);
                }
            }
            default -> throw new IllegalArgumentException("the engine does not read " + message.topic());
        }
    }

    void accept(NodeUsage usage) {
        measurements.accept(usage);
        peaks.learn(usage);
    }

    /** Now and then it drops what is kept for days, which reads every row. */
    void beginTick(Instant now) {
        tickTime = now;
        if (!now.isBefore(nextSweep)) {
            new Refusals(refusals).forgetOld(now);
            peaks.forgetOld(now);
            nextSweep = now.plus(SWEEP_EVERY);
        }
    }

    History history() {
        return new History(suspensions, peaks, loans.loans(), loans.failedLoans(), nodes.pasts());
    }

    void remember(Outcome outcome) {
        // Our own answers to a flood of proposals must not push out what the ladders wait for.
        if (outcome.decision().startsWith(Proposal.ANSWER_PREFIX)) {
            return;
        }
        outcomes.putIfAbsent(outcome.decision(), outcome);
        if (outcomes.size() > MAX_OUTCOMES) {
            outcomes.remove(outcomes.keySet().iterator().next());
        }
    }

    /** One that a wrong clock has dated far ahead counts as of now, or no poll would follow it for hours. */
    Optional<Outcome> outcome(String decision) {
        Outcome outcome = outcomes.get(decision);
        if (outcome != null && Times.isFromTheFuture(outcome.time(), tickTime)) {
            outcome = new Outcome(
                    decision, tickTime, outcome.action(), outcome.subject(), outcome.status(), outcome.detail());
            outcomes.put(decision, outcome);
        }
        return Optional.ofNullable(outcome);
    }

    void drainChangesTo(List<Message> out) {
        tables.forEach(table -> table.drainTo(out));
        proposals.drainTo(out);
        bulletin.drainTo(out);
    }

    void discardChanges() {
        tables.forEach(Table::discardChanges);
        proposals.drainTo(new ArrayList<>());
    }
}
