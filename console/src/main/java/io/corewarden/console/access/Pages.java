package io.corewarden.console.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where a browser is sent before and after it logs in. That is never another site. */
final class Pages {

    private static final String HOME = "/";
    /** Browsers read {@code //host} and {@code /\host} as another site, and drop blanks before they look. */
    private static final Pattern OURS = Pattern.compile("/(?!/)[!-~&&[^\\\\]]{0,1000}");

    private Pages() {}

    static String after(@Nullable String next) {
        return next != null && OURS.matcher(next).matches() ? next : HOME;
    }

    static String login(@Nullable String next) {
        return after(next).equals(HOME) ? "/login" : "/login?next=" + URLEncoder.encode(after(next), UTF_8);
    }

    static String login(@Nullable String next, Refusal failure) {
        String page = login(next);
        return page + (page.contains("?") ? "&" : "?") + "error="
                + failure.problem().code();
    }

    static @Nullable String pathOf(@Nullable String url) {
        return url == null ? null : url.replaceFirst("^https?://[^/]*", "");
    }
}
