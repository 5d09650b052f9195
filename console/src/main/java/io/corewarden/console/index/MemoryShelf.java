package io.corewarden.console.index;

import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** For a command, which files only the little that it asks about. */
public final class MemoryShelf implements Shelf {
    private final NavigableMap<String, byte[]> entries = new ConcurrentSkipListMap<>();

    @Override
    public byte @Nullable [] get(String key) {
        return entries.get(key);
    }

    @Override
    public void put(String key, byte[] value) {
        entries.put(key, value);
    }

    @Override
    public void append(String key, byte[] more) {
        entries.merge(key, more, (head, tail) -> {
            byte[] joined = Arrays.copyOf(head, head.length + tail.length);
            System.arraycopy(tail, 0, joined, head.length, tail.length);
            return joined;
        });
    }

    @Override
    public void delete(String key) {
        entries.remove(key);
    }

    @Override
    public void deleteRange(String from, String to) {
        entries.subMap(from, to).clear();
    }

    @Override
    public void scan(String from, String to, Visitor visitor) {
        for (Map.Entry<String, byte[]> entry : entries.tailMap(from).entrySet()) {
            if (entry.getKey().compareTo(to) >= 0 || !visitor.visit(entry.getKey(), entry.getValue())) {
                return;
            }
        }
    }
}
