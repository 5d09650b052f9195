package io.corewarden.executor.gridengine;

import io.corewarden.bus.state.Capacity;
import io.corewarden.executor.scheduler.Digits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A host's hardware, from qhost's columns. A count is 0 where they have none.
 *
 * @param fresh whether the host is reporting; a dead one keeps its counts and loses its load
 */
record HostLoad(int threads, int cores, long memoryBytes, boolean fresh) {

    private static final Pattern SIZE = Pattern.compile("(\\d{1,15}(?:\\.\\d+)?)([KMGT]?)");

    /** An admin can override num_proc, so the topology comes first. Releases before 6.2u5 have none. */
    static HostLoad of(Map<String, String> values) {
        int threads = count(values, "m_thread");
        return new HostLoad(
                threads > 0 ? threads : count(values, "num_proc"),
                count(values, "m_core"),
                bytes(values.getOrDefault("mem_total", "")),
                !values.getOrDefault("load_avg", values.getOrDefault("np_load_avg", ""))
                        .equals("-"));
    }

    Capacity capacity(boolean unreachable, boolean settable) {
        List<Capacity.Sign> signs = new ArrayList<>();
        if (unreachable || !fresh) {
            signs.add(Capacity.Sign.OUT_OF_TOUCH);
        }
        if (!settable) {
            signs.add(Capacity.Sign.NOT_SETTABLE);
        }
        return new Capacity(Capacity.GRID_ENGINE, threads, cores, memoryBytes, signs);
    }

    private static int count(Map<String, String> values, String name) {
        String text = values.getOrDefault(name, "");
        return Digits.are(text, 6) ? Integer.parseInt(text) : 0;
    }

    private static long bytes(String text) {
        Matcher size = SIZE.matcher(text);
        if (!size.matches()) {
            return 0;
        }
        int power = size.group(2).isEmpty() ? 0 : 1 + "KMGT".indexOf(size.group(2));
        return (long) (Double.parseDouble(size.group(1)) * Math.pow(1024, power));
    }
}
