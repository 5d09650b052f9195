package io.corewarden.executor.gridengine;

import io.corewarden.executor.gridengine.Window.Change;
import io.corewarden.executor.gridengine.Window.Limit;
import io.corewarden.executor.scheduler.SchedulerException;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The limits of one queue instance and its host. A suspended job still counts against all of them. */
record Limits(Client client, Instance instance) {

    /** A host's own value in a queue's attribute: {@code 4,[node03=8]}. */
    private static final Pattern OWN_VALUE = Pattern.compile("\\[([^=\\]@]+)=([^\\]]*)]");

    /** What must change to leave room for exactly {@code slots} more. */
    Map<Limit, Change> plan(ExecHost host, int slots) throws SchedulerException {
        Map<Limit, Change> changes = new EnumMap<>(Limit.class);
        for (Slots queue : host.queues()) {
            if (queue.instance().queue().equals(instance.queue()) && queue.used() + slots > queue.total()) {
                changes.put(Limit.QUEUE_SLOTS, new Change(current(Limit.QUEUE_SLOTS), "" + (queue.used() + slots)));
            }
        }
        String cap = current(Limit.HOST_CAP);
        if (cap.matches("\\d{1,9}") && host.used() + slots > Integer.parseInt(cap)) {
            changes.put(Limit.HOST_CAP, new Change(cap, "" + (host.used() + slots)));
        }
        // The load of the suspended jobs lingers for minutes. Thresholds on memory and the like stay.
        String thresholds = client.show("-sq", instance.text()).getOrDefault("load_thresholds", "NONE");
        String kept = Arrays.stream(thresholds.split("[, ]+", -1))
                .filter(threshold -> !threshold.matches("(cpu|(np_)?load_\\w+)=.*"))
                .collect(Collectors.joining(","));
        if (!kept.equals(thresholds.replaceAll("[, ]+", ","))) {
            changes.put(
                    Limit.LOAD_THRESHOLDS, new Change(current(Limit.LOAD_THRESHOLDS), kept.isEmpty() ? "NONE" : kept));
        }
        return changes;
    }

    void raise(Map<Limit, Change> changes) throws SchedulerException {
        for (Map.Entry<Limit, Change> each : changes.entrySet()) {
            set(each.getKey(), each.getValue().raised());
        }
    }

    /** A value that is not the one we set is either back already, or an admin's. */
    void restore(Map<Limit, Change> changes) throws SchedulerException {
        for (Map.Entry<Limit, Change> each : changes.entrySet()) {
            if (current(each.getKey()).equals(each.getValue().raised())) {
                set(each.getKey(), each.getValue().original());
            }
        }
    }

    /** Empty if the host has no value of its own. */
    private String current(Limit limit) throws SchedulerException {
        if (limit == Limit.HOST_CAP) {
            return new ComplexValues(client, instance.host()).read().getOrDefault("slots", "");
        }
        Matcher own = OWN_VALUE.matcher(client.show("-sq", instance.queue()).getOrDefault(attribute(limit), ""));
        while (own.find()) {
            if (instance.isOn(own.group(1))) {
                return own.group(2).replaceAll("[, ]+", ",");
            }
        }
        return "";
    }

    private void set(Limit limit, String value) throws SchedulerException {
        if (limit == Limit.HOST_CAP) {
            new ComplexValues(client, instance.host()).setText("slots", value);
            return;
        }
        if (value.isEmpty()) {
            client.change("qconf", "-purge", "queue", attribute(limit), instance.text());
        } else {
            client.change("qconf", "-rattr", "queue", attribute(limit), value, instance.text());
        }
        if (!current(limit).equals(value)) {
            throw new SchedulerException("qconf did not change the " + attribute(limit) + " of " + instance.text());
        }
    }

    private static String attribute(Limit limit) {
        return limit == Limit.QUEUE_SLOTS ? "slots" : "load_thresholds";
    }
}
