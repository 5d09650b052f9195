package io.corewarden.bus.text;

import java.util.Locale;

/** For nouns whose plural ends in s. */
public final class Plural {

    private Plural() {}

    /** {@code 1 job}, {@code 1,200 jobs}. */
    public static String count(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }
}
