package io.corewarden.console.model;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.console.ask.Paging;
import io.corewarden.console.ask.Period;
import io.corewarden.console.ask.RefusedException;
import io.corewarden.console.index.MemoryShelf;
import io.corewarden.console.index.Past;
import io.corewarden.console.pages.view.Address;
import io.corewarden.testing.fuzz.Parser;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;

public final class CursorParsers {

    private static final Instant NOW = Instant.parse("2026-03-02T09:00:00Z");

    private CursorParsers() {}

    public static List<Parser> all() {
        Past past = new Past(new MemoryShelf());
        return List.of(
                Parser.ofText("list cursor", CursorParsers::read)
                        .refusingWith(RefusedException.class)
                        .from(new Rank(-2.5, "node10", "7_1").cursor()),
                Parser.ofBytes(
                                "list cursor's content",
                                bytes -> read(Base64.getUrlEncoder().encodeToString(bytes)))
                        .refusingWith(RefusedException.class)
                        .from("-2.5 6 node107_1"),
                Parser.ofText("history cursor", text -> past.interventions().find(Period.ALL, new Paging(1, text)))
                        .refusingWith(RefusedException.class)
                        .from("7ffffe6351a2c3d47fffffffffffff00"),
                Parser.ofText("page period", text -> new Address("/", Map.of("since", text)).period(NOW, "all"))
                        .refusingWith(RefusedException.class)
                        .from("24h", "all"));
    }

    private static void read(String cursor) {
        Rank rank = Rank.ofCursor(cursor);
        Rank other = new Rank(rank.figure(), "node9", "7");
        assertThat(Integer.signum(rank.compareTo(other))).isEqualTo(-Integer.signum(other.compareTo(rank)));
    }
}
