package io.corewarden.executor.gridengine;

import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.SchedulerException;
import java.util.LinkedHashMap;
import java.util.Map;

/** A host's {@code complex_values}. Only a manager can write them, and they outlive the qmaster. */
record ComplexValues(Client client, String host) {

    static final String GLOBAL = "global";
    /** Grid Engine is known to keep 20,000. */
    static final int MAX_LENGTH = 16_000;

    Map<String, String> read() throws SchedulerException {
        Map<String, String> values = new LinkedHashMap<>();
        for (String pair :
                client.show("-se", host).getOrDefault("complex_values", "").split(",", -1)) {
            String[] parts = pair.strip().split("=", 2);
            if (parts.length == 2) {
                values.put(parts[0], parts[1]);
            }
        }
        return values;
    }

    /** All at once, and read back, since qconf reports success for much that it has not done. */
    void set(Map<String, String> values) throws SchedulerException {
        if (values.values().stream().anyMatch(value -> value.length() > MAX_LENGTH)) {
            throw new RefusedException("Corewarden's notes on " + host + " would pass " + MAX_LENGTH + " characters.");
        }
        client.change("qconf", "-mattr", "exechost", "complex_values", Resources.list(values), host);
        if (!read().entrySet().containsAll(values.entrySet())) {
            throw new SchedulerException("qconf did not keep " + values.keySet() + " on " + host);
        }
    }

    void remove(String name) throws SchedulerException {
        if (read().containsKey(name)) {
            client.change("qconf", "-dattr", "exechost", "complex_values", name, host);
            if (read().containsKey(name)) {
                throw new SchedulerException("qconf did not remove " + name + " from " + host);
            }
        }
    }

    /** An empty text removes it. */
    void setText(String name, String text) throws SchedulerException {
        if (text.isEmpty()) {
            remove(name);
        } else {
            set(Map.of(name, text));
        }
    }
}
