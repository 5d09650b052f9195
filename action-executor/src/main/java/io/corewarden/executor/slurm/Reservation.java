package io.corewarden.executor.slurm;

import io.corewarden.executor.scheduler.SchedulerException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A reservation as scontrol shows it. Only operators can make one, so its text can be trusted.
 *
 * @param nodes a hostlist
 * @param line all that was shown
 */
record Reservation(String name, Instant start, Instant end, String nodes, String line) {

    private static final Pattern LINE = Pattern.compile(
            "(?m)^ReservationName=(.+?) StartTime=(\\d{1,11}) EndTime=(\\d{1,11}) .*? Nodes=(\\S*) .*$");

    static List<Reservation> all(Client client) throws SchedulerException {
        List<Reservation> all = new ArrayList<>();
        Matcher line = LINE.matcher(client.show("--oneliner", "show", "reservations"));
        while (line.find()) {
            all.add(new Reservation(
                    line.group(1),
                    Instant.ofEpochSecond(Long.parseLong(line.group(2))),
                    Instant.ofEpochSecond(Long.parseLong(line.group(3))),
                    line.group(4).equals("(null)") ? "" : line.group(4),
                    line.group()));
        }
        return all;
    }

    boolean isOn(String node) {
        return Hostlist.expand(nodes).contains(node);
    }

    /** Of a reservation on one node. */
    boolean takesAllOf(NodeCores node) {
        return line.contains(" CoreCnt=" + node.cores() + " ");
    }

    boolean isOnlyForRoot() {
        return line.contains(" Users=root ");
    }

    /** Empty for whole nodes, and for its first few seconds. */
    Set<Integer> coresOn(String node) {
        Matcher ids = Pattern.compile(" NodeName=" + Pattern.quote(node) + " CoreIDs=([\\d,-]+)")
                .matcher(line);
        return ids.find()
                ? Hostlist.expand("[" + ids.group(1) + "]").stream()
                        .map(Integer::valueOf)
                        .collect(Collectors.toSet())
                : Set.of();
    }
}
