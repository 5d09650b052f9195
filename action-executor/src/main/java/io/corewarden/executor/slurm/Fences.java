package io.corewarden.executor.slurm;

import io.corewarden.executor.scheduler.SchedulerException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reservations that keep new jobs off nodes. Slurm gives a suspended job's CPUs to anybody, and if it is then resumed
 * onto them, stops counting it. A node can have only one such reservation, so its suspensions share it.
 */
record Fences(Client client, Clock clock) {

    private static final String PREFIX = "corewarden-fence-";
    private static final Pattern FENCE =
            Pattern.compile("(?m)^ReservationName=" + PREFIX + "(\\S+) StartTime=\\d+ EndTime=(\\d{1,11}) ");

    /** When each fenced node's fence ends. */
    Map<String, Instant> standing() throws SchedulerException {
        Map<String, Instant> ends = new HashMap<>();
        Matcher fence = FENCE.matcher(client.show("--oneliner", "show", "reservations"));
        while (fence.find()) {
            ends.put(fence.group(1), Instant.ofEpochSecond(Long.parseLong(fence.group(2))));
        }
        return ends;
    }

    /** Returns once Slurm shows each node fenced for at least that long. */
    void raise(Collection<String> nodes, Duration length) throws SchedulerException {
        Instant now = clock.instant();
        Instant wanted = now.plus(length);
        // Rounded up, and a minute more in case the controller's clock is behind ours.
        long minutes = length.toMinutes() + 2;
        Map<String, Instant> ends = standing();
        for (String node : nodes) {
            Instant end = ends.get(node);
            if (end == null) {
                create(node, minutes);
            } else if (!end.isAfter(now)) {
                // Slurm lists an ended reservation for a while, and will not extend it.
                remove(Set.of(node));
                create(node, minutes);
            } else if (end.isBefore(wanted)) {
                client.scontrol("update", name(node), "EndTime=now+" + minutes + "minutes");
            }
        }
        Map<String, Instant> raised = standing();
        for (String node : nodes) {
            if (raised.getOrDefault(node, Instant.MIN).isBefore(wanted)) {
                throw new SchedulerException(
                        "Slurm does not show the reservation " + PREFIX + node + " as it was asked for");
            }
        }
    }

    void remove(Set<String> nodes) throws SchedulerException {
        for (String node : nodes) {
            client.scontrol("delete", name(node));
        }
    }

    private void create(String node, long minutes) throws SchedulerException {
        // Slurm would allow it, and then refuse every change to the loan's fence.
        if (Reservation.all(client).stream()
                .anyMatch(other -> other.name().startsWith(LoanFences.PREFIX) && other.isOn(node))) {
            throw new SchedulerException(node + " has an open loan");
        }
        client.scontrol(
                "create",
                "reservation",
                name(node),
                "Nodes=" + node,
                "Users=root",
                "StartTime=now",
                "Duration=" + minutes,
                "Flags=IGNORE_JOBS");
    }

    private static String name(String node) {
        return "ReservationName=" + PREFIX + node;
    }
}
