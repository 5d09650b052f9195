package io.corewarden.executor.notice;

import io.corewarden.bus.decision.Subject;
import io.corewarden.executor.notice.Note.Likeness;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What one recipient has been told about arrays, in messages that said they stand for the other tasks too. */
final class Covers {

    private static final int MAX_TASKS_REMEMBERED = 10_000;

    private record Cover(Instant sent, Instant until, Set<Subject> tasks) {}

    private final Map<Likeness, Cover> covers = new HashMap<>();

    void add(Batch delivered) {
        Instant until = delivered.coversUntil();
        if (until == null) {
            return;
        }
        Map<Likeness, Cover> fresh = new HashMap<>();
        for (Note note : delivered.notes()) {
            note.likeness()
                    .ifPresent(likeness -> fresh.computeIfAbsent(
                                    likeness, any -> new Cover(delivered.time(), until, new HashSet<>()))
                            .tasks()
                            .add(note.subject()));
        }
        covers.putAll(fresh);
    }

    /** When the message that covers this note was sent. It covers each task once: a reminder is news again. */
    Optional<Instant> claim(Note note, Instant now) {
        Cover cover = note.likeness().map(covers::get).orElse(null);
        if (cover == null || !now.isBefore(cover.until()) || cover.tasks().contains(note.subject())) {
            return Optional.empty();
        }
        if (cover.tasks().size() < MAX_TASKS_REMEMBERED) {
            cover.tasks().add(note.subject());
        }
        return Optional.of(cover.sent());
    }

    void forgetEnded(Instant now) {
        covers.values().removeIf(cover -> !now.isBefore(cover.until()));
    }

    boolean isEmpty() {
        return covers.isEmpty();
    }
}
