package io.corewarden.console.index;

import io.corewarden.bus.json.Json;
import io.corewarden.bus.state.Job;
import io.corewarden.console.ask.Period;
import io.corewarden.console.live.ListingLog;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the scheduler used to list. Its topic keeps only the present, so this alone cannot be built anew in full. */
public final class ListingIndex implements ListingLog {
    /** The executor lists every node again each hour. */
    private static final Duration RELISTED_WITHIN = Duration.ofMinutes(75);

    private static final String FILED_UNTIL = Keys.of("advertised-until");

    /** A job as it was last listed. {@code ended} is null if its leaving was not seen. */
    public record Remembered(Job job, @Nullable Instant ended) {}

    private final Shelf shelf;
    private final Buckets jobs;
    private final Tracks advertised;

    /** The topic is read from its start each time, and levels that are filed already must not come again. */
    private final long filedUntil;

    ListingIndex(Shelf shelf) {
        byte[] mark = shelf.get(FILED_UNTIL);
        filedUntil = mark == null ? 0 : ByteBuffer.wrap(mark).getLong();
        this.shelf = shelf;
        jobs = new Buckets(shelf, "j", Duration.ofDays(1));
        advertised = new Tracks(shelf, "a", Duration.ofDays(1), RELISTED_WITHIN, "advertised");
    }

    @Override
    public void started(Job job, Instant time) {
        shelf.put(jobs.open(time, time) + Keys.of(job.id()), Json.bytes(new Remembered(job, null)));
    }

    @Override
    public void ended(Job job, Instant time) {
        shelf.put(jobs.open(time, time) + Keys.of(job.id()), Json.bytes(new Remembered(job, time)));
    }

    @Override
    public void advertised(String node, int cpus, Instant time) {
        long millis = Keys.millis(time);
        if (millis >= filedUntil) {
            advertised.add(Keys.of(node), time, RELISTED_WITHIN, time, cpus);
            shelf.put(
                    FILED_UNTIL, ByteBuffer.allocate(Long.BYTES).putLong(millis).array());
        }
    }

    public Optional<Remembered> job(String id) {
        List<String> days = jobs.within(Period.ALL);
        for (int day = days.size() - 1; day >= 0; day--) {
            byte[] json = shelf.get(days.get(day) + Keys.of(id));
            if (json != null) {
                return Optional.of(Keys.filed(json, Remembered.class));
            }
        }
        return Optional.empty();
    }

    public Track advertisedBy(String node, Period period) {
        return advertised.track(Keys.of(node), period);
    }

    void dropBefore(Instant horizon) {
        jobs.dropBefore(horizon);
        advertised.dropBefore(horizon);
    }
}
