package io.corewarden.console.answer;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Part of a list.
 *
 * @param total how many match in all; null for history, which is not counted
 * @param next the cursor of the page after this; null on the last. A search of history that takes long stops early, so
 *     a short or empty page may have one too
 */
public record Page<T>(
        List<T> items, @Nullable Integer total, @Nullable String next) {}
