package io.corewarden.console.model;

import org.jspecify.annotations.Nullable;

/** Looks for part of a name, in any case. */
record Search(String wanted) {
    static Search of(@Nullable String text) {
        return new Search(text == null ? "" : text.strip());
    }

    boolean finds(String name) {
        if (wanted.isEmpty()) {
            return true;
        }
        char lower = Character.toLowerCase(wanted.charAt(0));
        char upper = Character.toUpperCase(wanted.charAt(0));
        for (int at = 0; at + wanted.length() <= name.length(); at++) {
            char first = name.charAt(at);
            if ((first == lower || first == upper) && name.regionMatches(true, at, wanted, 0, wanted.length())) {
                return true;
            }
        }
        return false;
    }
}
