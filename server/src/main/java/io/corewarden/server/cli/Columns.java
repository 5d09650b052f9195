package io.corewarden.server.cli;

import io.corewarden.bus.text.Text;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** An aligned table. It may be printed in parts: the heading comes once, and a column widens when it has to. */
final class Columns {
    private static final int MAX_CELL = 60;
    private static final int MAX_SENTENCES = 1_000;
    private static final String GAP = "  ";

    private final List<String> heading;
    private final List<List<String>> rows = new ArrayList<>();
    private final int[] widths;
    private List<String> figures = List.of();
    private List<String> states = List.of();
    private int maxLastCell = MAX_CELL;
    private boolean headed;

    Columns(String... heading) {
        this.heading = List.of(heading);
        widths = new int[heading.length];
        widen(printable(heading));
    }

    /** These columns are aligned on the right. */
    Columns withFigures(String... columns) {
        figures = List.of(columns);
        return this;
    }

    /** These columns hold our own words for states, which get their colour. */
    Columns withStates(String... columns) {
        states = List.of(columns);
        return this;
    }

    /** The last column is not cut short. */
    Columns endingInSentences() {
        maxLastCell = MAX_SENTENCES;
        return this;
    }

    /** Room for the usual words from the start, so that a table which is followed seldom shifts. */
    Columns atLeast(int... least) {
        for (int column = 0; column < least.length; column++) {
            widths[column] = Math.max(widths[column], least[column]);
        }
        return this;
    }

    void add(String... cells) {
        List<String> row = printable(cells);
        widen(row);
        rows.add(row);
    }

    void print(PrintWriter out, String ifEmpty) {
        if (rows.isEmpty() && !headed) {
            out.println(ifEmpty);
        }
        print(out, false);
    }

    /** Prints the rows added since the last time, if any. */
    void print(Terminal terminal) {
        print(terminal.out(), terminal.colour());
    }

    int unprinted() {
        return rows.size();
    }

    private void print(PrintWriter out, boolean colour) {
        if (!headed && !rows.isEmpty()) {
            headed = true;
            out.println(Paint.BOLD.on(line(printable(heading.toArray(String[]::new)), false), colour));
        }
        rows.forEach(row -> out.println(line(row, colour)));
        rows.clear();
    }

    private String line(List<String> row, boolean colour) {
        StringBuilder line = new StringBuilder();
        for (int column = 0; column < widths.length; column++) {
            String cell = row.get(column);
            String padding = " ".repeat(widths[column] - Text.width(cell));
            String painted = Paint.of(cell).on(cell, colour && states.contains(heading.get(column)));
            line.append(figures.contains(heading.get(column)) ? padding + painted : painted + padding)
                    .append(GAP);
        }
        return line.toString().stripTrailing();
    }

    private List<String> printable(String... cells) {
        return IntStream.range(0, cells.length)
                .mapToObj(column -> cells[column].isEmpty()
                        ? "-"
                        : Text.printable(cells[column], column == cells.length - 1 ? maxLastCell : MAX_CELL))
                .toList();
    }

    private void widen(List<String> row) {
        Arrays.setAll(widths, column -> Math.max(widths[column], Text.width(row.get(column))));
    }
}
