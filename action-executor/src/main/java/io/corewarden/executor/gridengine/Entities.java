package io.corewarden.executor.gridengine;

import java.util.Map;
import java.util.regex.Pattern;

/** How Grid Engine escapes text. */
final class Entities {

    /** {@code %lt;} is how it misspells that one. */
    private static final Map<String, String> MEANINGS =
            Map.of("&amp;", "&", "&lt;", "<", "%lt;", "<", "&gt;", ">", "&quot;", "\"", "&apos;", "'");

    private static final Pattern ENTITY = Pattern.compile("%lt;|&(?:(?:amp|lt|gt|quot|apos);)?");

    private Entities() {}

    /** An ampersand that begins none of them becomes a question mark. */
    static String resolved(String text) {
        return ENTITY.matcher(text).replaceAll(found -> MEANINGS.getOrDefault(found.group(), "?"));
    }
}
