package io.corewarden.server.config;

import io.corewarden.api.Settings;
import io.corewarden.executor.notice.DeliveryException;
import io.corewarden.executor.notice.SecretFile;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The files that a section names, and which of them cannot be used. */
final class NamedFiles {

    @FunctionalInterface
    interface Use {
        void attempt() throws DeliveryException;
    }

    private final Path base;
    private final List<String> unusable = new ArrayList<>();

    NamedFiles(Path base) {
        this.base = base;
    }

    Optional<Path> path(Settings section, String key) {
        try {
            return section.text(key).map(base::resolve);
        } catch (InvalidPathException e) {
            throw section.invalid(key, "this is not a path (" + e.getReason() + "). Give a path.");
        }
    }

    /** Reads {@code name-file}, and refuses {@code name} itself. */
    Optional<SecretFile> secret(Settings section, String name) {
        if (section.keys().contains(name)) {
            throw section.invalid(
                    name,
                    "this is a secret, and others read this file. Put it in a file that only the server's account"
                            + " can read, and name that with " + name + "-file.");
        }
        return path(section, name + "-file").map(SecretFile::new);
    }

    void check(Settings section, String key, Use use) {
        try {
            use.attempt();
        } catch (DeliveryException e) {
            cannotUse(section, key, e.why());
        }
    }

    void cannotUse(Settings section, String key, String problem) {
        unusable.add(String.valueOf(section.invalid(key, problem).getMessage()));
    }

    List<String> unusable() {
        return List.copyOf(unusable);
    }
}
