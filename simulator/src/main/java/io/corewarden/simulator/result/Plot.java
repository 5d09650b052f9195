package io.corewarden.simulator.result;

import java.util.List;
import java.util.Locale;

/** A plot as inline SVG. It holds only numbers and our own words, and takes its colours from the page. */
final class Plot {

    record Point(double x, double y) {}

    private static final int WIDTH = 880;
    private static final int HEIGHT = 300;
    private static final int LEFT = 84;
    private static final int RIGHT = WIDTH - 24;
    private static final int TOP = 12;
    private static final int BOTTOM = HEIGHT - 48;

    private final Axis across;
    private final Axis up;
    private final StringBuilder svg = new StringBuilder();

    Plot(String description, Axis across, Axis up) {
        this.across = across;
        this.up = up;
        add("<svg viewBox='0 0 %d %d' role='img' aria-label='%s'>", WIDTH, HEIGHT, description);
        for (Axis.Mark mark : across.marks()) {
            add("<path class='grid' d='M%.1f %dV%d'/>", x(mark.value()), TOP, BOTTOM);
            add("<text x='%.1f' y='%d' text-anchor='middle'>%s</text>", x(mark.value()), BOTTOM + 18, mark.label());
        }
        for (Axis.Mark mark : up.marks()) {
            add("<path class='grid' d='M%d %.1fH%d'/>", LEFT, y(mark.value()), RIGHT);
            add("<text x='%d' y='%.1f' text-anchor='end'>%s</text>", LEFT - 8, y(mark.value()) + 4, mark.label());
        }
        add("<text x='%d' y='%d' text-anchor='middle'>%s</text>", (LEFT + RIGHT) / 2, HEIGHT - 6, across.title());
        add("<text transform='translate(14 %d) rotate(-90)' text-anchor='middle'>", (TOP + BOTTOM) / 2);
        add("%s</text>", up.title());
    }

    Plot line(String series, List<Point> points) {
        add("<polyline class='line %s' points='", series);
        points.forEach(point -> add("%.1f,%.1f ", x(point.x()), y(point.y())));
        add("%s", "'/>");
        return this;
    }

    Plot dots(String series, List<Point> points) {
        points.forEach(
                point -> add("<circle class='dot %s' cx='%.1f' cy='%.1f' r='3'/>", series, x(point.x()), y(point.y())));
        return this;
    }

    String svg() {
        return svg + "</svg>";
    }

    private double x(double value) {
        return LEFT + (RIGHT - LEFT) * across.scale().applyAsDouble(value);
    }

    private double y(double value) {
        return BOTTOM - (BOTTOM - TOP) * up.scale().applyAsDouble(value);
    }

    @SuppressWarnings("AnnotateFormatMethod") // Error Prone's annotations are not a dependency.
    private void add(String format, Object... values) {
        svg.append(String.format(Locale.ROOT, format, values));
    }
}
