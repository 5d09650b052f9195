package io.corewarden.executor.scheduler;

import java.util.HashMap;
import java.util.Map;

/**
 * The values of one listing. Most jobs ask for the same few things, so one of each is kept. Owners choose how
 * long a request is, so the sum has a limit.
 */
public final class Shelf {

    public static final long MAX_BYTES = Runtime.getRuntime().maxMemory() / 4;

    private static final int BYTES_OF_A_VALUE = 128;
    private static final int BYTES_OF_A_PART = 48;

    private final Map<Object, Object> kept = new HashMap<>();
    private long bytes;

    /** An equal value that was given before, or else this one. It must not change, and prints all that it holds. */
    @SuppressWarnings("unchecked") // Equal values are of one kind.
    public <T> T share(T value) {
        Object known = kept.putIfAbsent(value, value);
        if (known != null) {
            return (T) known;
        }
        String text = value.toString();
        bytes += BYTES_OF_A_VALUE + text.length();
        for (int comma = text.indexOf(','); comma >= 0; comma = text.indexOf(',', comma + 1)) {
            bytes += BYTES_OF_A_PART;
        }
        return value;
    }

    /** Counts a text that an owner may choose anew for each job, and gives it back. */
    public String count(String text) {
        bytes += (long) Character.BYTES * text.length();
        return text;
    }

    /** Call it after each job. */
    public void requireRoom() throws SchedulerException {
        if (bytes > MAX_BYTES) {
            throw Listing.tooLarge((MAX_BYTES >> 20) + " MiB of different values");
        }
    }
}
