package io.corewarden.console.api;

import io.corewarden.console.access.Refusal;
import io.corewarden.console.ask.RefusedException;
import io.corewarden.testing.fuzz.Parser;
import java.time.Instant;
import java.util.List;
import java.util.Map;

public final class FieldParsers {

    private static final Instant NOW = Instant.parse("2026-03-02T09:00:00Z");

    private FieldParsers() {}

    public static List<Parser> all() {
        return List.of(
                Parser.ofBytes(
                                "request body",
                                body -> Fields.ofBody(body, NOW, "until", "for", "reason")
                                        .end())
                        .refusingWith(Refusal.class)
                        .from("{\"for\": \"3d\", \"reason\": null}", "{\"until\": \"2030-01-31T12:00:00 01:00\"}"),
                Parser.ofText("query period", text -> query("since", text).period())
                        .refusingWith(Refusal.class)
                        .from("7d", "2030-01-31", "2030-01-31T12:00:00Z"),
                Parser.ofText("query limit", text -> query("limit", text).paging())
                        .refusingWith(Refusal.class, RefusedException.class)
                        .from("50"));
    }

    private static Fields query(String name, String value) {
        return Fields.ofQuery(Map.of(name, List.of(value)), NOW, name);
    }
}
