package io.corewarden.console.answer;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Lines on one axis of time, each point the mean over a step.
 *
 * @param times the start of each step, in seconds since 1970
 * @param lines by name, each as long as {@code times}; null where nothing was measured
 */
public record Series(long stepSeconds, List<Long> times, Map<String, List<@Nullable Double>> lines) {
    public static final int MAX_POINTS = 360;
}
