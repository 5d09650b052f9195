package io.corewarden.server.run;

import io.corewarden.api.InvalidSettingException;
import io.corewarden.engine.plugin.PluginDirectory;
import io.corewarden.engine.settings.EngineSettings;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.Site;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The engine's settings, as the file last gave them without a mistake. Every role has one, so it loads nothing unasked. */
final class Reloader implements Supplier<EngineSettings> {

    private static final Logger LOG = System.getLogger(Reloader.class.getName());

    private final Site started;
    private final Host host;
    private volatile Site current;
    private volatile @Nullable String mistake;
    private String seen = "";
    private String loaded = "";

    Reloader(Site started, Host host) {
        this.started = started;
        this.host = host;
        this.current = started;
    }

    @Override
    public EngineSettings get() {
        return current.engine();
    }

    /** What is wrong with the file as it stands, if anything. */
    Optional<String> mistake() {
        return Optional.ofNullable(mistake);
    }

    /** Call it every second or so. All is loaded once the file and the jars look the same twice, and so are whole. */
    void check() {
        started.file().ifPresent(file -> {
            String version = versionOf(file)
                    + get().plugins().map(Reloader::versionOfJars).orElse("");
            if (version.equals(seen) && !version.equals(loaded)) {
                loaded = version;
                load(file);
            }
            seen = version;
        });
    }

    private void load(Path file) {
        try {
            Site site = Site.read(file, host);
            boolean changed = !site.engine().equals(get()) || mistake != null;
            current = site;
            mistake = null;
            if (changed) {
                LOG.log(Level.INFO, "Reloaded the policies, rails and exemptions from " + file + ".");
            }
            if (!site.startsLike(started)) {
                LOG.log(Level.WARNING, "Other changes in " + file + " take effect at the next start.");
            }
        } catch (InvalidSettingException e) {
            mistake = e.getMessage();
            LOG.log(Level.ERROR, e.getMessage() + " The earlier settings stay in force.");
        } catch (RuntimeException e) {
            // Or the timer would stop, and no later change be loaded.
            mistake = file + " could not be loaded: " + e;
            LOG.log(Level.ERROR, file + " could not be loaded. The earlier settings stay in force.", e);
        }
    }

    private static String versionOfJars(PluginDirectory plugins) {
        try {
            return modeOf(plugins.path())
                    + plugins.jars().stream()
                            .map(jar -> jar + " " + versionOf(jar) + modeOf(jar))
                            .toList();
        } catch (IOException | UncheckedIOException e) {
            return e.toString();
        }
    }

    /** A plugin that was refused for its permissions is mended by a change of those alone. */
    private static String modeOf(Path file) {
        try {
            return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
        } catch (IOException | UnsupportedOperationException e) {
            return "";
        }
    }

    private static String versionOf(Path file) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            return attributes.fileKey() + " " + attributes.lastModifiedTime() + " " + attributes.size();
        } catch (IOException e) {
            return e.toString();
        }
    }
}
