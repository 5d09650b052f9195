package io.corewarden.console.access;

import org.jspecify.annotations.Nullable;

/**
 * What the rules need to know of a request. Headers that it lacks are null.
 *
 * @param path as it was sent, not decoded
 * @param session the value of our cookie
 * @param address of the peer
 */
record Knock(
        String method,
        String path,
        @Nullable String host,
        @Nullable String origin,
        @Nullable String authorization,
        @Nullable String session,
        String address) {

    boolean onlyReads() {
        return method.equals("GET") || method.equals("HEAD");
    }

    /** Leaves out the secrets. */
    @Override
    public String toString() {
        return method + " " + path;
    }
}
