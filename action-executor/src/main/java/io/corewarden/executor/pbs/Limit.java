package io.corewarden.executor.pbs;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A hard limit on what may run at once.
 *
 * @param attribute where it is set, as an admin would look it up
 * @param kind {@code u}ser, {@code g}roup, {@code p}roject or {@code o}verall
 * @param entity whom it is for, or {@link #ANYBODY} for each one that has no limit of their own
 * @param resource empty if it counts jobs
 */
record Limit(String attribute, char kind, String entity, String resource, String most) {
    static final String ANYBODY = "PBS_GENERIC";

    private static final Pattern ENTRY = Pattern.compile("\\[ *([ugpo]) *: *[\"']?([^=\\]]+?)[\"']? *= *([^\\] ]+) *]");

    /** The older attributes, each of which holds one figure. */
    private static final Map<String, Character> PLAIN = Map.of(
            "max_running", 'o',
            "max_user_run", 'u',
            "max_group_run", 'g',
            "resources_available", 'o',
            "max_user_res", 'u',
            "max_group_res", 'g');

    /** Those of a queue, or of the server. */
    static List<Limit> of(Stanza owner) {
        List<Limit> limits = new ArrayList<>();
        owner.attributes().forEach((attribute, value) -> {
            String[] parts = attribute.split("\\.", 2);
            String resource = parts.length == 2 ? parts[1] : "";
            Character kind = PLAIN.get(parts[0]);
            if (kind != null) {
                limits.add(new Limit(attribute, kind, ANYBODY, resource, value));
            } else if (parts[0].equals("max_run") || parts[0].equals("max_run_res")) {
                Matcher entry = ENTRY.matcher(value);
                while (entry.find()) {
                    char whose = entry.group(1).charAt(0);
                    limits.add(new Limit(
                            attribute, whose, whose == 'o' ? ANYBODY : entry.group(2), resource, entry.group(3)));
                }
            }
        });
        return limits;
    }
}
