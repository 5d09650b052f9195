package io.corewarden.executor.loan;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Loan;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.json.Json;
import io.corewarden.bus.state.OpenLoan;
import io.corewarden.executor.ExecutorSettings;
import io.corewarden.executor.FakeClock;
import io.corewarden.executor.core.Executor;
import io.corewarden.executor.core.Restoration;
import io.corewarden.executor.core.Restorer;
import io.corewarden.executor.journal.Entry;
import io.corewarden.executor.journal.Journal;
import io.corewarden.executor.journal.MemoryJournal;
import io.corewarden.executor.scheduler.JobStatus.Restraint;
import io.corewarden.executor.scheduler.SchedulerException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A full node of two CPUs: alice's job 1 and bob's job 2 run, alice's job 3 is next, and carol's job 9 wants both. */
final class Bench {

    final FakeClock clock = new FakeClock();
    final FakeNode node = new FakeNode(clock);
    final Journal journal = new Faulty();
    ExecutorSettings settings = ExecutorSettings.defaults();
    MemoryJournal disk = new MemoryJournal();
    Runnable aroundEachWrite = () -> {};
    Duration startTimeout = Duration.ofSeconds(30);
    Mode mode = Mode.ENFORCE;
    String refusal;
    Executor executor;
    Loan loan;
    private int decisions;
    private int seconds;

    Bench() {
        node.submit("1", "alice", 1);
        node.submit("2", "bob", 1);
        node.submit("3", "alice", 1);
        node.submit("9", "carol", 2);
        node.schedule();
        clock.advance(Duration.ofMinutes(10));
        restart();
    }

    void restart() {
        executor = new Executor(settings, node, journal, clock, clock::advance, () -> Optional.ofNullable(refusal));
    }

    Restoration restore(boolean recall) {
        return new Restorer(node, journal, clock, clock::advance).restore(recall);
    }

    Decision toLend(String borrower, String... victims) {
        loan = new Loan(
                "loan" + (decisions + 1),
                FakeNode.NAME,
                Stream.of(victims).map(node::subject).toList());
        return decision(Action.LEND, node.subject(borrower), loan);
    }

    Decision decision(Action action, Subject subject, Loan terms) {
        Instant now = clock.instant();
        return new Decision(
                "d" + ++decisions,
                now,
                now.plusSeconds(120),
                "fair-share",
                action,
                mode,
                subject,
                "under-share",
                "It waits.",
                Map.of(),
                null,
                null,
                now.plus(startTimeout),
                terms);
    }

    List<Outcome> lend() {
        return executor.apply(toLend("9", "1", "2"));
    }

    /** Lends, and waits for the borrower to run. */
    void open() {
        lend();
        runFor(2);
    }

    List<Outcome> apply(Action action, String job, Loan terms) {
        return executor.apply(decision(action, node.subject(job), terms));
    }

    /** Ticks every second, and polls every ten. */
    void runFor(int length) {
        for (int i = 0; i < length; i++) {
            clock.advance(Duration.ofSeconds(1));
            node.schedule();
            if (++seconds % 10 == 0) {
                poll();
            }
            executor.tick();
        }
    }

    List<OpenLoan> poll() {
        try {
            return executor.poll().loans();
        } catch (SchedulerException e) {
            return List.of();
        }
    }

    /** Each as {@code d1 applied}. */
    List<String> outcomes() {
        return executor.outbox().stream()
                .map(outcome -> outcome.decision() + " " + outcome.status().label())
                .toList();
    }

    String lastDetail() {
        return executor.outbox().get(executor.outbox().size() - 1).detail();
    }

    void assertNothingIsLeft() {
        assertThat(node.tasks.values()).noneMatch(task -> task.suspension == Restraint.OURS);
        assertThat(node.fences).isEmpty();
        assertThat(node.admitted).isEmpty();
        assertThat(executor.openLoans()).isEmpty();
        assertThat(executor.alerts()).isEmpty();
    }

    private final class Faulty implements Journal {
        @Override
        public List<Entry> read() {
            return disk.read().stream().map(Bench::throughJson).toList();
        }

        @Override
        public void append(Entry entry) {
            aroundEachWrite.run();
            disk.append(entry);
            aroundEachWrite.run();
        }

        @Override
        public void replace(List<Entry> entries) {
            aroundEachWrite.run();
            disk.replace(entries);
        }

        @Override
        public void close() {}
    }

    private static Entry throughJson(Entry entry) {
        try {
            return Json.read(Json.bytes(entry), Entry.class);
        } catch (UnreadableRecordException e) {
            throw new AssertionError(e);
        }
    }
}
