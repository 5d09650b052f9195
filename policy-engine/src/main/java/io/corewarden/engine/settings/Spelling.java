package io.corewarden.engine.settings;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Helps an admin from a mistyped key to the right one. */
final class Spelling {

    private static final LevenshteinDistance DISTANCE = LevenshteinDistance.getDefaultInstance();
    private static final int NEAR = 2;

    private Spelling() {}

    static String hint(String key, Collection<String> known) {
        String typed = key.toLowerCase(Locale.ROOT);
        return known.stream()
                .filter(candidate -> DISTANCE.apply(typed, candidate) <= NEAR)
                .min(Comparator.comparing(candidate -> DISTANCE.apply(typed, candidate)))
                .map(nearest -> "Did you mean '" + nearest + "'?")
                .orElseGet(() ->
                        "Remove it, or check its indentation. The keys here are: " + String.join(", ", known) + ".");
    }
}
