package io.corewarden.executor.gridengine;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** A range of an array's tasks. */
record Tasks(long first, long last, long step) {

    private static final Pattern RANGE = Pattern.compile("(\\d{1,10})(?:-(\\d{1,10})(?::([1-9]\\d{0,9}))?)?");

    /** From a list such as {@code 5-25:10,30}; empty for a job that is no array. */
    static List<Tasks> parse(String list) {
        if (list.isEmpty()) {
            return List.of();
        }
        List<Tasks> ranges = new ArrayList<>();
        for (String part : list.split(",", -1)) {
            Matcher range = RANGE.matcher(part);
            if (!range.matches()) {
                throw new IllegalArgumentException("its tasks are no list of ranges");
            }
            long first = Long.parseLong(range.group(1));
            long last = range.group(2) == null ? first : Long.parseLong(range.group(2));
            if (last < first) {
                throw new IllegalArgumentException("a range of its tasks runs backwards");
            }
            ranges.add(new Tasks(first, last, range.group(3) == null ? 1 : Long.parseLong(range.group(3))));
        }
        return ranges;
    }

    boolean contains(long task) {
        return task >= first && task <= last && (task - first) % step == 0;
    }

    LongStream stream() {
        return LongStream.iterate(first, task -> task <= last, task -> task + step);
    }

    List<Tasks> without(long task) {
        if (!contains(task)) {
            return List.of(this);
        }
        return List.of(new Tasks(first, task - step, step), new Tasks(task + step, last, step)).stream()
                .filter(part -> part.first <= part.last)
                .toList();
    }

    /** As the commands take it. */
    String text() {
        return first + "-" + last + ":" + step;
    }
}
