package io.corewarden.executor.journal;

import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.executor.journal.Entry.Delivered;
import io.corewarden.executor.journal.Entry.Finished;
import io.corewarden.executor.journal.Entry.Intent;
import io.corewarden.executor.journal.Entry.LendingClosed;
import io.corewarden.executor.journal.Entry.Suspension;
import io.corewarden.executor.journal.Entry.SuspensionClosed;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the journal's entries add up to. It changes only by writing one, so a restart finds the same state. */
public final class Ledger {

    /** How long, and for how many decisions, a repeat is recognised. Both far outlast a decision's expiry. */
    static final Duration MEMORY = Duration.ofDays(7);

    static final int MAX_REMEMBERED = 100_000;

    private static final int MIN_WRITES_BETWEEN_COMPACTIONS = 1_000;

    private final Journal journal;
    private final Clock clock;
    private final Map<String, Intent> intents = new LinkedHashMap<>();
    private final Map<String, Finished> outbox = new LinkedHashMap<>();
    private final Map<String, Delivered> delivered = new LinkedHashMap<>();
    private final Map<String, Suspension> suspensions = new LinkedHashMap<>();
    private final Map<String, Lending> lendings = new LinkedHashMap<>();
    private int writesUntilCompaction;

    public Ledger(Journal journal, Clock clock) {
        this.journal = journal;
        this.clock = clock;
        journal.read().forEach(this::absorb);
    }

    /** A dry run has the same id as the real thing, and must not make it look like a repeat. */
    public static String keyOf(Decision decision) {
        return decision.mode().label() + " " + decision.id();
    }

    public static String keyOfEnforced(String decision) {
        return Mode.ENFORCE.label() + " " + decision;
    }

    public synchronized void write(Entry entry) {
        if (writesUntilCompaction == 0) {
            compact();
        }
        journal.append(entry);
        writesUntilCompaction--;
        absorb(entry);
    }

    /** Whether a decision is under way or has its outcome. */
    public synchronized boolean knows(String key) {
        return intents.containsKey(key) || answered(key) || keysOfLoans().anyMatch(key::equals);
    }

    /** Whether the outcome with this key has been written. */
    public synchronized boolean answered(String key) {
        return outbox.containsKey(key) || delivered.containsKey(key);
    }

    /** Whether the job has a timed suspension, or an action on it has no outcome yet. A notice holds up nothing. */
    public synchronized boolean isBusyWith(String job) {
        return suspensions.containsKey(job)
                || intents.values().stream()
                        .filter(intent -> !intent.decision().action().onlyTells())
                        .anyMatch(
                                intent -> job.equals(intent.decision().subject().job()));
    }

    public synchronized List<Lending> lendings() {
        return List.copyOf(lendings.values());
    }

    /** Whether a loan or a timed suspension may have stopped this run, and has not seen it go on. */
    public synchronized boolean showsSuspended(String job, String run) {
        Suspension timed = suspensions.get(job);
        if (timed != null
                && timed.phase() != Suspension.Phase.OVER
                && run.equals(timed.subject().run())) {
            return true;
        }
        return lendings.values().stream()
                .filter(loan -> loan.stopped().contains(job))
                .flatMap(loan -> Stream.concat(loan.terms().victims().stream(), Stream.of(loan.borrower())))
                .anyMatch(party -> job.equals(party.job()) && run.equals(party.run()));
    }

    /** The decisions that were begun and have no outcome yet. */
    public synchronized List<Intent> intents() {
        return List.copyOf(intents.values());
    }

    public synchronized List<Suspension> suspensions() {
        return List.copyOf(suspensions.values());
    }

    public synchronized Optional<Suspension> suspensionOf(String job) {
        return Optional.ofNullable(suspensions.get(job));
    }

    public synchronized List<Outcome> outbox() {
        return outbox.values().stream().map(Finished::outcome).toList();
    }

    /** How many decisions have not had their outcome taken by the bus. */
    public synchronized int backlog() {
        return intents.size() + outbox.size();
    }

    public synchronized void delivered(Outcome outcome) {
        outbox.values().stream()
                .filter(finished -> finished.outcome().equals(outcome))
                .findFirst()
                .ifPresent(finished -> write(new Delivered(finished.key(), outcome.time())));
    }

    private void absorb(Entry entry) {
        if (entry instanceof Intent intent) {
            intents.put(keyOf(intent.decision()), intent);
        } else if (entry instanceof Finished finished) {
            intents.remove(finished.key());
            outbox.put(finished.key(), finished);
        } else if (entry instanceof Delivered taken) {
            outbox.remove(taken.key());
            delivered.put(taken.key(), taken);
            if (delivered.size() > MAX_REMEMBERED) {
                delivered.remove(delivered.keySet().iterator().next());
            }
        } else if (entry instanceof Suspension suspension) {
            suspensions.put(suspension.job(), suspension);
        } else if (entry instanceof SuspensionClosed closed) {
            suspensions.remove(closed.job());
        } else if (entry instanceof Lending lending) {
            lendings.put(lending.terms().id(), lending);
        } else if (entry instanceof LendingClosed closed) {
            lendings.remove(closed.loan());
        }
    }

    private Stream<String> keysOfLoans() {
        return lendings.values().stream()
                .flatMap(loan -> Stream.of(loan.decision(), loan.recall()))
                .filter(Objects::nonNull)
                .map(Ledger::keyOfEnforced);
    }

    /** At the first write, and then whenever the journal has doubled. */
    private void compact() {
        Instant horizon = clock.instant().minus(MEMORY);
        // A loan may outlast the memory, and must not be reported again.
        Set<String> stillOpen = keysOfLoans().collect(Collectors.toSet());
        delivered.values().removeIf(old -> old.time().isBefore(horizon) && !stillOpen.contains(old.key()));
        List<Entry> live = new ArrayList<>(delivered.values());
        live.addAll(outbox.values());
        live.addAll(intents.values());
        live.addAll(suspensions.values());
        live.addAll(lendings.values());
        journal.replace(live);
        writesUntilCompaction = Math.max(MIN_WRITES_BETWEEN_COMPACTIONS, live.size());
    }
}
