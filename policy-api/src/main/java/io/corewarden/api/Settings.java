package io.corewarden.api;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * One section of {@code corewarden.yaml}. A getter returns its fallback when the key is absent, and throws
 * {@link InvalidSettingException}, with the file and line, when the value is of the wrong kind or outside
 * the bounds, which are inclusive. It is valid during one call of {@link PolicyFactory#create}. Only the engine
 * implements it.
 */
public interface Settings {

    boolean has(String key);

    /** The keys present, in the file's order: for a section whose keys the admin chooses. */
    List<String> keys();

    Optional<String> text(String key);

    /** A list of texts. A single text reads as a list of one. */
    List<String> texts(String key, List<String> fallback);

    boolean flag(String key, boolean fallback);

    int integer(String key, int fallback, int min, int max);

    double number(String key, double fallback, double min, double max);

    /** Written like {@code 90s}, {@code 1m30s} or {@code 00:01:30}. */
    Duration duration(String key, Duration fallback, Duration min, Duration max);

    /** An ISO date, which means the end of that day in UTC, or an ISO time with its offset. */
    Optional<Instant> instant(String key);

    /** One of {@code allowed}, written in lower case with hyphens for underscores. */
    <E extends Enum<E>> Optional<E> choice(String key, List<E> allowed);

    /** A list of such choices. */
    <E extends Enum<E>> List<E> choices(String key, List<E> allowed, List<E> fallback);

    /** A nested section; an empty one when the key is absent. */
    Settings section(String key);

    /** A list of nested sections; an empty one when the key is absent. */
    List<Settings> sections(String key);

    /**
     * An exception to throw about {@code key}, placed at its line or, when it is absent, at this section's.
     *
     * @param problem the cause and the cure
     */
    InvalidSettingException invalid(String key, String problem);
}
