package io.corewarden.engine.settings;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Helps an admin from a mistyped key to the right one. */
public final class Spelling {

    private static final LevenshteinDistance DISTANCE = LevenshteinDistance.getDefaultInstance();
    private static final int NEAR = 2;

    private Spelling() {}

    /** The known word that {@code word} is likely a slip for. */
    public static Optional<String> nearest(String word, Collection<String> known) {
        Function<String, Integer> distance =
                candidate -> DISTANCE.apply(word.toLowerCase(Locale.ROOT), candidate.toLowerCase(Locale.ROOT));
        return known.stream()
                .filter(candidate -> distance.apply(candidate) <= NEAR)
                .min(Comparator.comparing(distance));
    }

    static String hint(String key, Collection<String> known) {
        return nearest(key, known)
                .map(nearest -> "Did you mean '" + nearest + "'?")
                .orElseGet(() ->
                        "Remove it, or check its indentation. The keys here are: " + String.join(", ", known) + ".");
    }
}
