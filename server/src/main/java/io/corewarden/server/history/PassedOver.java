package io.corewarden.server.history;

import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.text.Text;
import io.corewarden.server.bus.TopicReader.Entry;
import java.time.DateTimeException;
import java.util.function.Consumer;

/** Goes on past records that cannot be read, and tells of the first few. */
final class PassedOver {
    private static final int MAX_NOTES = 10;

    interface Reader {
        void accept(Entry entry) throws UnreadableRecordException;
    }

    private final Consumer<String> notes;
    private long count;

    PassedOver(Consumer<String> notes) {
        this.notes = notes;
    }

    Consumer<Entry> guarding(Reader reader) {
        return entry -> {
            try {
                reader.accept(entry);
            } catch (UnreadableRecordException | ArithmeticException | DateTimeException e) {
                note(entry, e);
            }
        };
    }

    void note(Entry entry, Exception why) {
        count++;
        if (count <= MAX_NOTES) {
            notes.accept("passed over record %d of %s: %s"
                    .formatted(
                            entry.offset(),
                            entry.message().topic().shortName(),
                            Text.printable(String.valueOf(why.getMessage()), 200)));
        } else if (count == MAX_NOTES + 1) {
            notes.accept("more records cannot be read; they are passed over without a note.");
        }
    }

    long count() {
        return count;
    }
}
