package io.corewarden.console.index;

import java.time.Instant;
import java.util.function.Consumer;

/** Names in the order in which the broker took their records, so that they can be forgotten when it drops them. */
record Expiries(Shelf shelf, String family) {
    void add(Instant appended, String name) {
        shelf.put(Keys.of(family, Keys.number(Keys.millis(appended)), name), Keys.NOTHING);
    }

    void takeBefore(Instant horizon, Consumer<String> forget) {
        shelf.scan(Keys.of(family), Keys.of(family, Keys.number(Keys.millis(horizon))), (key, nothing) -> {
            forget.accept(Keys.lastPart(key));
            shelf.delete(key);
            return true;
        });
    }
}
