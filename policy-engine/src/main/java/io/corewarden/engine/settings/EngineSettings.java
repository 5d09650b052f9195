package io.corewarden.engine.settings;

import io.corewarden.api.PolicyFactory;
import io.corewarden.api.Settings;
import io.corewarden.bus.control.Exemption;
import io.corewarden.engine.plugin.PluginDirectory;
import io.corewarden.engine.rules.RuleFactory;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/**
 * All that the engine takes from {@code corewarden.yaml}. It can be replaced while the engine runs.
 *
 * @param plugins where its jars were looked for; empty if none were
 */
public record EngineSettings(
        List<PolicySettings> policies,
        RailSettings rails,
        List<Exemption> exemptions,
        Optional<PluginDirectory> plugins) {

    /** The top-level keys that it is read from. */
    public static final List<String> KEYS =
            List.of("plugin-dir", "policies", "rules", "proposals", "rails", "exemptions");

    public EngineSettings {
        policies = List.copyOf(policies);
        exemptions = List.copyOf(exemptions);
    }

    public EngineSettings(List<PolicySettings> policies, RailSettings rails, List<Exemption> exemptions) {
        this(policies, rails, exemptions, Optional.empty());
    }

    /** Reads the engine's sections, for the policies on the class path. It loads no jars. */
    public static EngineSettings read(Settings root) {
        return read(root, installed());
    }

    /** As {@link #read(Settings)}, with the site's plugins. {@code base} is the directory of its file. */
    public static EngineSettings read(Settings root, Path base) {
        return read(root, installed(), Optional.of(pluginDirectory(root, base)));
    }

    public static EngineSettings read(Settings root, List<PolicyFactory> factories) {
        return read(root, factories, Optional.empty());
    }

    /** For a simulation, in which a busy machine or a debugger must not disable a policy. */
    public EngineSettings withPluginTimeout(Duration timeout) {
        return new EngineSettings(policies, rails.withPluginTimeout(timeout), exemptions, plugins);
    }

    private static EngineSettings read(
            Settings root, List<PolicyFactory> factories, Optional<PluginDirectory> plugins) {
        Roster roster = new Roster(root.section("policies"));
        roster.addInstalled(factories, plugins.map(PluginDirectory::load).orElse(PluginDirectory.Contents.NONE));
        plugins.ifPresent(roster::rejectUnknown);
        roster.addRules(RuleFactory.all(root.section("rules")), root.section("rules"));
        roster.addProposers(root.section("proposals"));
        return new EngineSettings(
                roster.policies(),
                RailSettings.read(root.section("rails")),
                root.sections("exemptions").stream()
                        .map(entry -> exemption(entry, roster))
                        .toList(),
                plugins);
    }

    private static List<PolicyFactory> installed() {
        return ServiceLoader.load(PolicyFactory.class, EngineSettings.class.getClassLoader()).stream()
                .map(ServiceLoader.Provider::get)
                .toList();
    }

    private static PluginDirectory pluginDirectory(Settings root, Path base) {
        Optional<String> given = root.text("plugin-dir").map(String::strip);
        String text = given.orElse("plugins");
        if (text.isEmpty() || text.startsWith("~")) {
            throw root.invalid("plugin-dir", "give the path of a directory: in full, or from this file's own.");
        }
        try {
            return new PluginDirectory(base.resolve(text).normalize(), given.isPresent());
        } catch (InvalidPathException e) {
            throw root.invalid("plugin-dir", "this is not a path (" + e.getReason() + "). Give that of a directory.");
        }
    }

    private static Exemption exemption(Settings entry, Roster roster) {
        List<Exemption.Scope> scopes = Arrays.stream(Exemption.Scope.values())
                .filter(scope -> entry.has(scope.label()))
                .toList();
        if (scopes.size() != 1) {
            throw entry.invalid(
                    scopes.isEmpty() ? "user" : scopes.get(1).label(),
                    "an exemption names exactly one user, group, account, queue, node or job. "
                            + "Write it like {user: alice, until: 2027-03-31}.");
        }
        String policy = entry.text("policy").orElse(null);
        if (policy != null && !roster.names().contains(policy) && !roster.isIncomplete()) {
            throw entry.invalid(
                    "policy", "there is no such policy. Write one of: " + String.join(", ", roster.names()) + ".");
        }
        return new Exemption(
                scopes.get(0),
                entry.text(scopes.get(0).label()).orElseThrow(),
                policy,
                entry.instant("until")
                        .orElseThrow(() -> entry.invalid(
                                "until", "is missing: every exemption ends. Add one like 'until: 2027-03-31'.")),
                "the configuration",
                entry.text("reason").orElse(""));
    }
}
