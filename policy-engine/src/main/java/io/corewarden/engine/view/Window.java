package io.corewarden.engine.view;

import io.corewarden.bus.usage.NodeUsage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * One node's latest window. Each new one is copied over the last. Kept as they came, a large cluster's would live just
 * long enough to fill the old generation, by megabytes a second.
 */
final class Window {

    final List<LoadView> runs = new ArrayList<>();

    /** The record, without its runs. Each window has another. */
    private NodeUsage totals;

    /** A double, since a record may give any year. */
    private double endMillis;

    private boolean forgotten;

    Window(NodeUsage usage) {
        totals = totalsOf(usage);
        copy(usage);
    }

    void replaceWith(NodeUsage usage) {
        totals = totalsOf(usage);
        copy(usage);
    }

    private void copy(NodeUsage usage) {
        Instant end = usage.end();
        endMillis = end.getEpochSecond() * 1e3 + end.getNano() / 1e6;
        List<NodeUsage.Run> measured = usage.runs();
        while (runs.size() > measured.size()) {
            runs.remove(runs.size() - 1);
        }
        for (int index = 0; index < measured.size(); index++) {
            if (index == runs.size()) {
                runs.add(new LoadView());
            }
            runs.get(index).replaceWith(measured.get(index));
        }
    }

    NodeUsage totals() {
        return totals;
    }

    /** Marks it, for those who still hold it, if it ended outside these times. */
    boolean forgetUnlessBetween(long oldestMillis, long newestMillis) {
        forgotten = endMillis < oldestMillis || endMillis > newestMillis;
        return forgotten;
    }

    boolean isForgotten() {
        return forgotten;
    }

    private static NodeUsage totalsOf(NodeUsage usage) {
        return new NodeUsage(
                usage.node(),
                usage.start(),
                usage.end(),
                usage.coverage(),
                usage.hardware(),
                List.of(),
                usage.pending(),
                usage.unattributed(),
                usage.strays());
    }
}
