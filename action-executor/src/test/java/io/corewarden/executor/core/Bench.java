package io.corewarden.executor.core;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.executor.Decisions;
import io.corewarden.executor.ExecutorSettings;
import io.corewarden.executor.FakeClock;
import io.corewarden.executor.FakeScheduler;
import io.corewarden.executor.journal.Entry;
import io.corewarden.executor.journal.Journal;
import io.corewarden.executor.journal.MemoryJournal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** An executor on a fake scheduler and a fake clock. */
final class Bench {

    final FakeClock clock = new FakeClock();
    final FakeScheduler scheduler = new FakeScheduler();
    final Decisions decide = new Decisions(clock);
    ExecutorSettings settings = ExecutorSettings.defaults();
    MemoryJournal disk = new MemoryJournal();
    Runnable aroundEachWrite = () -> {};
    String refusal;
    Executor executor;

    Bench() {
        restart();
    }

    void restart() {
        executor = new Executor(
                settings, scheduler, new Faulty(), clock, clock::advance, () -> Optional.ofNullable(refusal));
    }

    List<Outcome> apply(Decision decision) {
        return executor.apply(decision);
    }

    List<Outcome> apply(Action action) {
        return apply(decide.to(action, FakeScheduler.FIRST_RUN));
    }

    List<Outcome> runFor(Duration length) {
        List<Outcome> outcomes = new ArrayList<>();
        for (long second = 0; second < length.toSeconds(); second++) {
            clock.advance(Duration.ofSeconds(1));
            outcomes.addAll(executor.tick());
        }
        return outcomes;
    }

    private final class Faulty implements Journal {
        @Override
        public List<Entry> read() {
            return disk.read();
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
}
