package io.corewarden.server.cli;

import io.corewarden.bus.text.Text;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** An aligned table whose rows are all known before it is printed. */
final class Columns {

    private static final int MAX_CELL = 60;

    private final List<List<String>> rows = new ArrayList<>();
    private final int[] widths;

    Columns(String... heading) {
        widths = new int[heading.length];
        add(heading);
    }

    void add(String... cells) {
        List<String> row = Arrays.stream(cells)
                .map(cell -> cell.isEmpty() ? "-" : Text.printable(cell, MAX_CELL))
                .toList();
        Arrays.setAll(widths, column -> Math.max(widths[column], row.get(column).length()));
        rows.add(row);
    }

    void print(PrintWriter out, String ifEmpty) {
        if (rows.size() == 1) {
            out.println(ifEmpty);
            return;
        }
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < widths.length; column++) {
                line.append(row.get(column))
                        .append(" ".repeat(widths[column] - row.get(column).length() + 2));
            }
            out.println(line.toString().stripTrailing());
        }
    }
}
