package io.corewarden.console.access;

import java.util.HashMap;
import java.util.Map;

/** Bounds the requests being served, since they share their threads and memory with the other roles. */
final class Crowd {

    static final int MAX_EACH = 16;
    static final int MAX_IN_ALL = 64;

    /** The rest is kept for operators, so that a few users' scripts cannot keep them from pausing. */
    static final int MAX_FOR_OTHERS = MAX_IN_ALL - MAX_EACH;

    private final Map<String, Integer> inside = new HashMap<>();
    private int all;

    /** @throws Refusal if there is no room */
    synchronized void enter(String who, boolean isOperator) {
        if (all >= (isOperator ? MAX_IN_ALL : MAX_FOR_OTHERS) || inside.getOrDefault(who, 0) >= MAX_EACH) {
            throw new Refusal(429, "busy", "Too many requests are being served at once. Send this one again shortly.");
        }
        all++;
        inside.merge(who, 1, Integer::sum);
    }

    synchronized void leave(String who) {
        all--;
        inside.computeIfPresent(who, (key, count) -> count == 1 ? null : count - 1);
    }
}
