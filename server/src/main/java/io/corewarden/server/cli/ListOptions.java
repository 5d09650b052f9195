package io.corewarden.server.cli;

import io.corewarden.bus.json.Json;
import io.corewarden.bus.text.Plural;
import io.corewarden.bus.text.Text;
import io.corewarden.console.answer.Page;
import io.corewarden.console.ask.Paging;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What the commands that list share: their flags, and the walk through the pages. */
final class ListOptions {
    /** A table is aligned as a whole up to this many rows, and beyond that in parts, to keep memory bounded. */
    private static final int ROWS_HELD = 10_000;

    @Option(names = "--reverse", description = "Sort the other way.")
    boolean reverse;

    @Option(names = "--limit", paramLabel = "N", description = "Only the first N.")
    int limit = Integer.MAX_VALUE;

    @Option(names = "--json", description = "Print one object with items and total, as the REST API does.")
    boolean json;

    void check() {
        if (limit < 1) {
            throw new UsageException("--limit must be 1 or more. Leave it out to see all.");
        }
    }

    /** {@code addRow} adds an item to {@code table}. */
    <T> void print(Terminal terminal, Function<Paging, Page<T>> list, Columns table, Consumer<T> addRow, String noun) {
        int shown = 0;
        Page<T> page = null;
        terminal.out().print(json ? "{\"items\":[" : "");
        do {
            page = list.apply(new Paging(Math.min(Paging.MAX_LIMIT, limit - shown), next(page)));
            for (T item : page.items()) {
                if (json) {
                    terminal.out().print((shown == 0 ? "" : ",") + Text.printableJson(Json.text(item)));
                } else {
                    addRow.accept(item);
                }
                shown++;
            }
            if (table.unprinted() >= ROWS_HELD) {
                table.print(terminal);
            }
        } while (page.next() != null && shown < limit && !terminal.out().checkError());
        int total = Objects.requireNonNullElse(page.total(), shown);
        if (json) {
            terminal.out().println("],\"total\":" + total + "}");
            return;
        }
        table.print(terminal);
        if (total == 0) {
            terminal.note("no " + noun + "s to show.");
        } else if (shown == limit && shown < total) {
            terminal.note("this is " + shown + " of " + Plural.count(total, noun) + ".");
        }
    }

    private static @Nullable String next(@Nullable Page<?> page) {
        return page == null ? null : page.next();
    }
}
