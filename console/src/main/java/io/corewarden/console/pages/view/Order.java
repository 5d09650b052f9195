package io.corewarden.console.pages.view;

import io.corewarden.console.answer.Labelled;
import java.util.List;
import java.util.Objects;

/** How a list is sorted, and the links in its headings that sort it otherwise. */
public record Order(Address here, String key, boolean reverse) {

    public static <T extends Labelled> T chosen(Address here, T[] choices, T otherwise) {
        return Objects.requireNonNullElse(here.choice("sort", List.of(choices), Labelled::label), otherwise);
    }

    public String link(String column) {
        return here.asking("sort", column)
                .with("reverse", column.equals(key) && !reverse ? "true" : null)
                .url();
    }

    /** As {@code aria-sort} spells it. Figures sort from the largest, and all else from the least. */
    public String direction(String column, boolean figures) {
        if (!column.equals(key)) {
            return "none";
        }
        return figures == reverse ? "ascending" : "descending";
    }
}
