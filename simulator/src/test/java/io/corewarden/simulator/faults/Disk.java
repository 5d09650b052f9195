package io.corewarden.simulator.faults;

import io.corewarden.bus.json.Json;
import io.corewarden.executor.journal.Entry;
import io.corewarden.executor.journal.Journal;
import io.corewarden.executor.journal.Lending;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The journal's disk, which can fill up and be lost. */
final class Disk {

    /** Where each open loan stands. */
    final Map<String, Lending.Stage> stages = new LinkedHashMap<>();

    private final World world;
    private final List<Entry> entries = new ArrayList<>();
    private boolean replaced;

    Disk(World world) {
        this.world = world;
    }

    boolean holds(Predicate<Entry> wanted) {
        return entries.stream().anyMatch(wanted);
    }

    /** Its replacement is empty, and does not fill up. */
    void lose() {
        replaced = true;
        entries.clear();
        stages.clear();
    }

    Journal openFor(Life life) {
        return new Journal() {
            @Override
            public List<Entry> read() {
                return entries.stream()
                        .map(entry -> Broker.surely(() -> Json.read(Json.bytes(entry), Entry.class)))
                        .toList();
            }

            @Override
            public void append(Entry entry) {
                write(life, () -> add(entry));
            }

            @Override
            public void replace(List<Entry> kept) {
                write(life, () -> {
                    entries.clear();
                    entries.addAll(kept);
                });
            }

            @Override
            public void close() {}
        };
    }

    private void write(Life life, Runnable writing) {
        life.mayEnd("before a write to the journal");
        if (!replaced && world.weather.has(Fault.DISK_IS_FULL)) {
            throw new UncheckedIOException(new IOException("No space left on device"));
        }
        writing.run();
        life.mayEnd("after a write to the journal");
    }

    private void add(Entry entry) {
        entries.add(entry);
        if (entry instanceof Entry.Finished finished) {
            world.outcomes.journalled(finished.outcome());
        } else if (entry instanceof Entry.LendingClosed closed) {
            stages.remove(closed.loan());
        } else if (entry instanceof Lending loan && stages.put(loan.terms().id(), loan.stage()) != loan.stage()) {
            world.reached("stage " + loan.stage());
            world.note(
                    "journal",
                    "loan " + Order.shortId(loan.terms().id()) + " is " + loan.stage() + ", stopped: "
                            + loan.stopped());
        }
    }
}
