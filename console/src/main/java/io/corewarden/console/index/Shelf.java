package io.corewarden.console.index;

import org.jspecify.annotations.Nullable;

/** Values in the order of their keys. Safe for many threads. */
public interface Shelf {
    /** Sees the entries of a scan, until it returns false. */
    interface Visitor {
        boolean visit(String key, byte[] value);
    }

    byte @Nullable [] get(String key);

    void put(String key, byte[] value);

    /** Adds to the end of the key's value, without reading it. */
    void append(String key, byte[] more);

    void delete(String key);

    /** From {@code from} up to, and not including, {@code to}; likewise {@link #scan}. */
    void deleteRange(String from, String to);

    void scan(String from, String to, Visitor visitor);
}
