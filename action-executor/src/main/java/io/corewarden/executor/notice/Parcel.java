package io.corewarden.executor.notice;

import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One note on its way to one recipient. */
final class Parcel {

    final Note note;
    final Instant due;
    final Instant expires;
    private volatile @Nullable Receipt receipt;

    Parcel(Note note, Instant due, Instant expires) {
        this.note = note;
        this.due = due;
        this.expires = expires;
    }

    boolean isUrgent() {
        return note.kind().isUrgent();
    }

    void settle(Receipt result) {
        receipt = result;
    }

    Optional<Receipt> receipt() {
        return Optional.ofNullable(receipt);
    }
}
