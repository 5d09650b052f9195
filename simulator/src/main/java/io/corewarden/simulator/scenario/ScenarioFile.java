package io.corewarden.simulator.scenario;

import io.corewarden.api.InvalidSettingException;
import io.corewarden.api.Settings;
import io.corewarden.engine.settings.SettingsFile;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A file of scenarios. Whatever is wrong with it is an {@link InvalidSettingException} with the line. */
public final class ScenarioFile {

    private static final int MAX_SCENARIOS = 200;

    private final SettingsFile file;
    private final Optional<Path> config;

    public ScenarioFile(Path path) {
        this.file = SettingsFile.read(path);
        Settings root = file.root();
        if (!root.has("scenarios")) {
            throw root.invalid(
                    "scenarios",
                    "is missing. Give test-policy a file of scenarios, and the site's configuration with --config.");
        }
        try {
            this.config = root.text("config").map(path::resolveSibling);
        } catch (InvalidPathException e) {
            throw root.invalid("config", "this is not a path. Give that of a corewarden.yaml.");
        }
    }

    /** The configuration that it says it tests. */
    public Optional<Path> config() {
        return config;
    }

    /** Reads them all, for a site that has these {@code policies} switched on. */
    public List<Scenario> scenarios(List<String> policies) {
        List<Settings> written = file.root().sections("scenarios");
        if (written.isEmpty() || written.size() > MAX_SCENARIOS) {
            throw file.root().invalid("scenarios", "needs 1 to " + MAX_SCENARIOS + " scenarios.");
        }
        List<Scenario> scenarios = written.stream()
                .map(section -> new ScenarioReader(section, policies).read())
                .toList();
        file.rejectUnknownKeys();
        return scenarios;
    }
}
