package io.corewarden.executor.journal;

import java.util.ArrayList;
import java.util.List;

/** A journal for simulations. Give the same one to a new executor to restart after a crash. */
public final class MemoryJournal implements Journal {

    private final List<Entry> entries = new ArrayList<>();

    @Override
    public List<Entry> read() {
        return List.copyOf(entries);
    }

    @Override
    public void append(Entry entry) {
        entries.add(entry);
    }

    @Override
    public void replace(List<Entry> kept) {
        entries.clear();
        entries.addAll(kept);
    }

    @Override
    public void close() {}
}
