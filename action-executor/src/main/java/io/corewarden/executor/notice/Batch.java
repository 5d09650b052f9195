package io.corewarden.executor.notice;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What goes to one recipient at once.
 *
 * @param coversUntil until when a note about an array's task stands for like ones about its siblings; null if none does
 */
public record Batch(
        List<Note> notes, Instant time, @Nullable Instant coversUntil) {}
