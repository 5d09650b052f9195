package io.corewarden.engine.policies;

import io.corewarden.api.Load;
import io.corewarden.api.Program;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Phrases that the built-in policies share. */
public final class Wording {

    private Wording() {}

    public static String cpus(long count) {
        return count + (count == 1 ? " CPU" : " CPUs");
    }

    /** {@code 1 CPU}, {@code 20 CPUs}, {@code 1.5 CPUs}. */
    static String cpus(double count) {
        if (count == Math.rint(count)) {
            return cpus((long) count);
        }
        String figure = String.format(Locale.ROOT, "%.1f", count).replace(".0", "");
        return figure + (figure.equals("1") ? " CPU" : " CPUs");
    }

    /** A sentence, with a space before it, that names the busiest program; nothing if none was caught. */
    static String busiest(Load load) {
        if (load.topProcesses().isEmpty()) {
            return "";
        }
        Program top = load.topProcesses().get(0);
        String threads = top.threads() + (top.threads() == 1 ? " thread" : " threads");
        String shape = top.processes() == 1
                ? "pid " + top.pid() + ", " + threads
                : top.processes() + " processes of " + (top.threads() == 1 ? "" : "up to ") + threads;
        return " The busiest program is '" + top.name() + "' (" + shape + ").";
    }

    static List<Map<String, Object>> evidence(Load load) {
        return load.topProcesses().stream()
                .map(top -> Map.<String, Object>of(
                        "name", top.name(),
                        "pid", top.pid(),
                        "processes", top.processes(),
                        "threads", top.threads(),
                        "used", top.usedCpus(),
                        "demand", top.demandCpus()))
                .toList();
    }
}
