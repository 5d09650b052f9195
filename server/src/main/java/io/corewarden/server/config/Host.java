package io.corewarden.server.config;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * What the defaults take from the machine and the account.
 *
 * @param systemFile the configuration to use when the working directory has none
 */
public record Host(Map<String, String> environment, Path workingDirectory, boolean isRoot, Path systemFile) {

    public static final Path SYSTEM_DATA_DIR = Path.of("/var/lib/corewarden");

    public Host {
        environment = Map.copyOf(environment);
    }

    public static Host current() {
        return new Host(
                System.getenv(),
                Path.of("").toAbsolutePath(),
                "root".equals(System.getProperty("user.name")),
                Path.of("/etc/corewarden", Site.FILE_NAME));
    }

    /** In lower case. Empty if the machine cannot resolve its own name. */
    public static Optional<String> machineName() {
        try {
            return Optional.of(InetAddress.getLocalHost().getHostName().toLowerCase(Locale.ROOT));
        } catch (UnknownHostException e) {
            return Optional.empty();
        }
    }

    public String searchPath() {
        return environment.getOrDefault("PATH", "");
    }

    Path home() {
        String home = environment.getOrDefault("HOME", "");
        return workingDirectory.resolve(home.isEmpty() ? System.getProperty("user.home") : home);
    }

    Path defaultDataDir() {
        if (isRoot) {
            return SYSTEM_DATA_DIR;
        }
        // The XDG specification has a relative path ignored.
        Path state = Path.of(environment.getOrDefault("XDG_STATE_HOME", ""));
        return (state.isAbsolute() ? state : home().resolve(".local/state")).resolve("corewarden");
    }
}
