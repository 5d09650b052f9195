package io.corewarden.bus.text;

import java.util.Locale;
import java.util.regex.Pattern;

/** A scheduler and a node often spell the node's name differently. */
public final class NodeNames {

    private static final Pattern IPV4 = Pattern.compile("\\d{1,3}(\\.\\d{1,3}){3}");

    private NodeNames() {}

    /** The name without case or domain: the key of a node on every topic. */
    public static String canonical(String name) {
        String lower = name.strip().toLowerCase(Locale.ROOT);
        int dot = lower.indexOf('.');
        return dot <= 0 || IPV4.matcher(lower).matches() ? lower : lower.substring(0, dot);
    }
}
