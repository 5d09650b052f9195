package io.corewarden.engine.settings;

import io.corewarden.api.InvalidSettingException;
import io.corewarden.api.Policy;
import io.corewarden.api.PolicyFactory;
import io.corewarden.api.Settings;
import io.corewarden.bus.control.Recall;
import io.corewarden.bus.engine.EngineStatus.Kind;
import io.corewarden.bus.state.Hazard;
import io.corewarden.engine.plugin.Call;
import io.corewarden.engine.plugin.Fault;
import io.corewarden.engine.plugin.FaultException;
import io.corewarden.engine.plugin.Plugin;
import io.corewarden.engine.plugin.PluginDirectory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Gathers a site's policies of every kind under one set of names. A mistake in the file is refused; a plugin that is
 * itself at fault is listed as disabled, so that it cannot keep the server from starting.
 */
final class Roster {

    private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9-]{0,63}");
    private static final String NAMING = "up to 64 lower-case letters, digits and hyphens, beginning with a letter";
    private static final String BUILT_IN_PACKAGE = "io.corewarden.engine.policies.";
    private static final int MAX_PROPOSERS = 100;

    /** What came of a plugin's {@code create}. */
    private record Created(
            Optional<PolicySettings> policy, @Nullable String mistake) {}

    /** Its findings arrive on the bus, so there is nothing to run. */
    private record Proposer(String name) implements PolicyFactory {

        @Override
        public Policy create(Settings settings) {
            return PolicySettings.SILENT;
        }

        @Override
        public Duration noticeAfter() {
            return Duration.ZERO;
        }
    }

    private final Settings sections;
    private final List<PolicySettings> policies = new ArrayList<>();
    private final Set<String> names = new LinkedHashSet<>();
    private boolean incomplete;

    Roster(Settings policies) {
        this.sections = policies;
    }

    List<PolicySettings> policies() {
        return policies;
    }

    /** Also those that are off. */
    Set<String> names() {
        return names;
    }

    /** Whether a jar could not be loaded, so that a name which is unknown may be one of its policies'. */
    boolean isIncomplete() {
        return incomplete;
    }

    void addInstalled(List<PolicyFactory> factories, PluginDirectory.Contents jars) {
        List<Plugin> plugins = new ArrayList<>();
        for (PolicyFactory factory : factories) {
            if (factory.getClass().getName().startsWith(BUILT_IN_PACKAGE)) {
                add(factory, Kind.BUILT_IN, sections.section(factory.name()));
            } else {
                plugins.add(new Plugin(factory.name(), factory.getClass().getName(), factory));
            }
        }
        plugins.addAll(jars.plugins());
        Map<String, Fault> broken = new LinkedHashMap<>(jars.broken());
        Map<String, List<Plugin>> byName = new LinkedHashMap<>();
        for (Plugin plugin : plugins) {
            objection(plugin.name())
                    .ifPresentOrElse(
                            why -> broken.put(plugin.origin(), new Fault("its policy '" + plugin.name() + "' " + why)),
                            () -> byName.computeIfAbsent(plugin.name(), name -> new ArrayList<>())
                                    .add(plugin));
        }
        byName.forEach(this::addPlugin);
        broken.forEach((file, fault) -> policies.add(PolicySettings.disabled(file, fault)));
        incomplete = !jars.broken().isEmpty();
        for (String name : sections.keys()) {
            if (incomplete && !names.contains(name)) {
                String files = String.join(", ", jars.broken().keySet());
                disable(name, new Fault("no such policy is loaded. It may be in " + files));
            }
        }
    }

    /** Says, better than for any unknown key, that a policy is not installed. */
    void rejectUnknown(PluginDirectory directory) {
        for (String name : sections.keys()) {
            if (!names.contains(name)) {
                throw sections.invalid(
                        name,
                        "unknown key. " + Spelling.hint(name, names) + " A plugin's jar belongs in " + directory.path()
                                + ".");
            }
        }
    }

    void addRules(List<PolicyFactory> rules, Settings section) {
        rules.forEach(rule -> addNamedBySite(rule, Kind.RULE, section));
    }

    void addProposers(Settings section) {
        List<String> admitted = section.keys();
        if (admitted.size() > MAX_PROPOSERS) {
            throw section.invalid(admitted.get(MAX_PROPOSERS), "a site admits at most " + MAX_PROPOSERS + " policies.");
        }
        admitted.forEach(name -> addNamedBySite(new Proposer(name), Kind.PROPOSER, section));
    }

    private void addNamedBySite(PolicyFactory factory, Kind kind, Settings parent) {
        Optional<String> objection = objection(factory.name());
        if (objection.isPresent()) {
            throw parent.invalid(factory.name(), "this " + objection.get() + ".");
        }
        add(factory, kind, parent.section(factory.name()));
    }

    private Optional<String> objection(String name) {
        if (!NAME.matcher(name).matches()) {
            return Optional.of("needs another name: " + NAMING);
        }
        return names.contains(name) || name.equals(Recall.POLICY)
                ? Optional.of("has a name that is taken. Choose another")
                : Optional.empty();
    }

    private void add(PolicyFactory factory, Kind kind, Settings section) {
        names.add(factory.name());
        PolicySettings.read(factory, section).ifPresent(read -> policies.add(read.as(factory.name(), kind)));
    }

    private void addPlugin(String name, List<Plugin> claimants) {
        if (claimants.size() > 1) {
            List<String> origins = claimants.stream().map(Plugin::origin).toList();
            disable(name, new Fault("it is in " + String.join(" and in ", origins) + ". Keep one of them"));
            return;
        }
        PolicyFactory factory = claimants.get(0).factory();
        YamlSection own = apart(name);
        Created created;
        try {
            created = Call.within(
                    Plugin.LOAD_TIME, name, factory.getClass().getClassLoader(), () -> create(factory, own));
        } catch (FaultException e) {
            disable(name, e.fault());
            return;
        }
        if (created.mistake() == null) {
            names.add(name);
            created.policy().ifPresent(read -> policies.add(read.as(name, Kind.PLUGIN)));
        } else if (own.keys().isEmpty() || (own.keys().equals(List.of("mode")) && isOff(name))) {
            // Dropping a jar in must not make a good file bad.
            disable(name, new Fault("it needs settings: " + created.mistake()));
        } else {
            throw new InvalidSettingException(created.mistake());
        }
    }

    private static Created create(PolicyFactory factory, YamlSection own) {
        try {
            Set<Hazard> hazards = PolicySettings.readHazards(own);
            Optional<PolicySettings> policy = PolicySettings.read(factory, own).map(read -> read.withHazards(hazards));
            own.rejectUnknownKeys();
            return new Created(policy, null);
        } catch (InvalidSettingException e) {
            return new Created(Optional.empty(), String.valueOf(e.getMessage()));
        }
    }

    private void disable(String name, Fault fault) {
        names.add(name);
        if (!isOff(name)) {
            policies.add(PolicySettings.disabled(name, fault));
        }
    }

    private boolean isOff(String name) {
        return PolicySettings.isOff(apart(name));
    }

    private YamlSection apart(String name) {
        if (sections instanceof YamlSection yaml) {
            return yaml.apart(name);
        }
        throw new IllegalArgumentException("a plugin's settings must come from a SettingsFile");
    }
}
