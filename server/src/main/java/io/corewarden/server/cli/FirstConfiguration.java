package io.corewarden.server.cli;

import io.corewarden.bus.json.Json;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.SchedulerKind;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What {@code init} writes. A service starts with a bare environment, so whatever leads this shell to the scheduler is
 * written down.
 *
 * @param advertise the name by which nodes reach the bus; null to keep it on loopback
 */
record FirstConfiguration(
        Host host, SchedulerKind kind, @Nullable String advertise) {

    private static final Set<String> SERVICE_PATH =
            Set.of("/usr/local/sbin", "/usr/local/bin", "/usr/sbin", "/usr/bin");

    private static final String POLICIES = """
            policies:
              # Finds jobs that use more CPUs than they asked for.
              overuse:
                mode: observe   # only publishes what it would do; 'enforce' acts
              # Lets a user who is under their share start at once, in the space of suspended jobs.
              fair-share:
                mode: observe
                # shares: {alice: 2}   # anyone else weighs 1
            """;

    String yaml(Path file) {
        StringBuilder text = new StringBuilder("# Every key has a default. After an edit, run: corewarden check-config "
                + (file.equals(host.systemFile()) ? file : "FILE") + "\nscheduler: " + kind.label() + "\n");
        if (file.equals(host.systemFile())) {
            text.append("data-dir: ").append(Host.SYSTEM_DATA_DIR).append('\n');
        }
        text.append("\n# Where the nodes' agents connect, with TLS and a password, and their name for this machine.\n")
                .append(advertise == null ? "# " : "")
                .append("bus: {listen: \"0.0.0.0:9092\", advertise: ")
                .append(advertise == null ? "head" : Json.text(advertise))
                .append("}\n\n");
        Map<String, String> whereabouts = whereabouts();
        if (!whereabouts.isEmpty()) {
            text.append("# Where the scheduler was found.\nexecutor:\n  " + kind.label() + ":\n");
            whereabouts.forEach((key, value) -> text.append("    " + key + ": " + Json.text(value) + "\n"));
            text.append('\n');
        }
        return text + POLICIES;
    }

    /** The scheduler's variables that no key stands for, as both systemd and a shell read them. */
    String environment() {
        List<String> names = switch (kind) {
            case SLURM -> List.of("SLURM_CONF_SERVER");
            case PBS -> List.of("PBS_SERVER", "PBS_DEFAULT");
            case GRIDENGINE -> List.of("SGE_QMASTER_PORT", "SGE_EXECD_PORT");
        };
        return names.stream()
                .filter(name -> variable(name).matches("[\\w.:,\\[\\]-]+"))
                .map(name -> name + "=\"" + variable(name) + "\"\n")
                .collect(Collectors.joining());
    }

    private Map<String, String> whereabouts() {
        Map<String, String> keys = new LinkedHashMap<>();
        kind.directoryOn(host.searchPath())
                .map(Path::toString)
                .filter(directory -> !SERVICE_PATH.contains(directory) && !SERVICE_PATH.contains("/usr" + directory))
                .ifPresent(directory -> keys.put("bin-dir", directory));
        switch (kind) {
            case SLURM -> keys.put("conf", path("SLURM_CONF"));
            case PBS -> keys.put("conf", path("PBS_CONF_FILE"));
            case GRIDENGINE -> {
                keys.put("root", path("SGE_ROOT"));
                keys.put("cell", variable("SGE_CELL"));
            }
        }
        keys.values().removeIf(String::isEmpty);
        return keys;
    }

    private String path(String name) {
        String value = variable(name);
        return value.isEmpty() ? "" : host.workingDirectory().resolve(value).toString();
    }

    private String variable(String name) {
        return host.environment().getOrDefault(name, "");
    }
}
