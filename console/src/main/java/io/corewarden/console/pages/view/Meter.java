package io.corewarden.console.pages.view;

import io.quarkus.qute.TemplateExtension;

/** A bar against a mark, both in whole percent of its width. The larger of the two fills it. */
public record Meter(long value, long mark) {

    @TemplateExtension(namespace = "meter")
    public static Meter of(Number value, Number mark) {
        double full = Math.max(value.doubleValue(), mark.doubleValue());
        return full <= 0
                ? new Meter(0, 0)
                : new Meter(Math.round(100 * value.doubleValue() / full), Math.round(100 * mark.doubleValue() / full));
    }
}
