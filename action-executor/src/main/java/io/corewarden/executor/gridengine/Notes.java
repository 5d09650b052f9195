package io.corewarden.executor.gridengine;

import io.corewarden.executor.scheduler.Lender.Deal;
import io.corewarden.executor.scheduler.SchedulerException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The notes of one host's loans, which share one value. */
final class Notes {

    private final ComplexValues values;

    Notes(Client client, String host) {
        this.values = new ComplexValues(client, host);
    }

    List<Note> all() throws SchedulerException {
        return Note.parseAll(values.host(), text());
    }

    void write(Note note) throws SchedulerException {
        values.setText(Setup.NOTE, with(note));
    }

    /** One command, so that there is never a fence without a note to explain it. */
    void writeWithFence(Note note, Window window) throws SchedulerException {
        values.set(Map.of(Setup.NOTE, with(note), Setup.FENCE, window.token()));
    }

    boolean isFenced() throws SchedulerException {
        return values.read().containsKey(Setup.FENCE);
    }

    void unfence() throws SchedulerException {
        values.remove(Setup.FENCE);
    }

    void remove(Deal deal) throws SchedulerException {
        values.setText(Setup.NOTE, String.join("@", others(deal)));
    }

    static Optional<Note> about(Deal deal, List<Note> notes) {
        return notes.stream()
                .filter(note -> note.deal().loan().id().equals(deal.loan().id()))
                .findFirst();
    }

    private String with(Note note) throws SchedulerException {
        List<String> entries = others(note.deal());
        entries.add(note.text());
        return String.join("@", entries);
    }

    private List<String> others(Deal deal) throws SchedulerException {
        List<String> entries = new ArrayList<>(Note.entries(text()));
        entries.removeIf(entry -> entry.startsWith(Note.prefix(deal)));
        return entries;
    }

    private String text() throws SchedulerException {
        return values.read().getOrDefault(Setup.NOTE, "");
    }
}
