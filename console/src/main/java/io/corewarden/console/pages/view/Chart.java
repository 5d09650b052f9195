package io.corewarden.console.pages.view;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.corewarden.console.answer.Series;
import io.quarkus.qute.TemplateExtension;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** A series as {@code charts.js} draws it, from its first measured point to its last. */
public record Chart(ObjectNode data, boolean empty) {

    /** @param style {@code actual} for what happened, {@code limit} for what was allowed, {@code pressure} for a want */
    private record Line(String name, String label, String style) {}

    private static final Line USED = new Line("used", "Used", "actual");
    private static final Line DEMAND = new Line("demand", "Demand", "pressure");

    @TemplateExtension(namespace = "chart")
    public static Chart job(Series series) {
        return of(series, List.of(new Line("granted", "Granted", "limit"), USED, DEMAND));
    }

    @TemplateExtension(namespace = "chart")
    public static Chart share(Series series) {
        return of(
                series,
                List.of(
                        new Line("held", "Held", "actual"),
                        new Line("guarantee", "Guarantee", "limit"),
                        new Line("suspended", "Suspended", "pressure")));
    }

    @TemplateExtension(namespace = "chart")
    public static Chart capacity(Series series) {
        return of(
                series,
                List.of(new Line("advertised", "Advertised", "actual"), new Line("threads", "Real threads", "limit")));
    }

    private static Chart of(Series series, List<Line> lines) {
        List<Integer> measured = IntStream.range(0, series.times().size())
                .filter(point -> series.lines().values().stream().anyMatch(values -> values.get(point) != null))
                .boxed()
                .toList();
        ObjectNode data = JsonNodeFactory.instance.objectNode();
        if (measured.isEmpty()) {
            return new Chart(data, true);
        }
        int from = measured.get(0);
        int to = measured.get(measured.size() - 1) + 1;
        series.times().subList(from, to).forEach(data.putArray("times")::add);
        ArrayNode drawn = data.putArray("lines");
        for (Line line : lines) {
            ArrayNode values = drawn.addObject()
                    .put("label", line.label())
                    .put("style", line.style())
                    .putArray("values");
            for (Double value : Objects.requireNonNull(series.lines().get(line.name()), line.name())
                    .subList(from, to)) {
                values.add(value == null ? null : Double.valueOf(Math.round(value * 100) / 100.0));
            }
        }
        return new Chart(data, false);
    }
}
