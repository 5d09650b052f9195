package io.corewarden.server.doctor;

import java.util.Collection;
import java.util.Locale;
import java.util.stream.Collectors;

/** Keeps a check to a line or two, however large the cluster. */
final class Words {

    private static final int MAX_NAMED = 8;

    private Words() {}

    static String some(Collection<String> names) {
        String named = names.stream().limit(MAX_NAMED).collect(Collectors.joining(", "));
        return names.size() > MAX_NAMED ? named + " and " + (names.size() - MAX_NAMED) + " more" : named;
    }

    static String cpus(double cpus) {
        return String.format(Locale.ROOT, "%,.1f", cpus);
    }
}
