package io.corewarden.executor.notice.messaging;

import io.corewarden.executor.notice.Address;
import io.corewarden.executor.notice.Batch;
import io.corewarden.executor.notice.Letters;
import io.corewarden.executor.notice.Note;
import io.corewarden.executor.notice.Notes;
import io.corewarden.executor.notice.Templates;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;

/** What the channels' tests send. */
final class Samples {

    static final Duration AMPLE = Duration.ofMinutes(1);
    static final Duration SHORT = Duration.ofMillis(300);
    static final Letters LETTERS = new Letters("lab", Templates.BUILT_IN, ZoneOffset.UTC);
    static final Mails MAILS = new Mails(new Address("hpc@example.org"), LETTERS);
    static final Batch WARNING = batch(Notes.warning("7", "alice"));

    private Samples() {}

    static Batch batch(Note note) {
        return new Batch(List.of(note), Notes.TIME, null);
    }
}
