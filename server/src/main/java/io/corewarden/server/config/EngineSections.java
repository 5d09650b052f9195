package io.corewarden.server.config;

import io.corewarden.api.Settings;
import io.corewarden.engine.settings.EngineSettings;
import io.corewarden.engine.settings.SettingsFile;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The engine's part of the file, unread until somebody needs it. Reading it runs the plugins' code, and neither that nor
 * a mistake in a policy may stand between an admin and {@code restore} or {@code pause}.
 */
public final class EngineSections {

    private final String name;
    private final String text;
    private final Optional<Path> base;
    private @Nullable EngineSettings loaded;

    /** {@code base} is the file's directory. With no file there are no jars: the working directory may be anybody's. */
    EngineSections(String name, String text, Optional<Path> base) {
        this.name = name;
        this.text = text;
        this.base = base;
    }

    synchronized EngineSettings load() {
        if (loaded == null) {
            SettingsFile file = SettingsFile.parse(name, text);
            Settings root = file.root();
            EngineSettings engine = base.map(directory -> EngineSettings.read(root, directory))
                    .orElseGet(() -> EngineSettings.read(root));
            UsageSection.requireFreshWindows(
                    root.section("usage"), engine.rails().staleAfter());
            // The site has checked the others.
            file.passOver(root.keys());
            file.rejectUnknownKeys();
            loaded = engine;
        }
        return loaded;
    }
}
