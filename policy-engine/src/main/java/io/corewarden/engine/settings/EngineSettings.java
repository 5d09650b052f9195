package io.corewarden.engine.settings;

import io.corewarden.api.PolicyFactory;
import io.corewarden.api.Settings;
import io.corewarden.bus.control.Exemption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.ServiceLoader;

/** All that the engine takes from {@code corewarden.yaml}. It can be replaced while the engine runs. */
public record EngineSettings(List<PolicySettings> policies, RailSettings rails, List<Exemption> exemptions) {

    public EngineSettings {
        policies = List.copyOf(policies);
        exemptions = List.copyOf(exemptions);
    }

    /** Reads the sections {@code policies}, {@code rails} and {@code exemptions}, for the installed policies. */
    public static EngineSettings read(Settings root) {
        List<PolicyFactory> installed = new ArrayList<>();
        ServiceLoader.load(PolicyFactory.class, EngineSettings.class.getClassLoader())
                .forEach(installed::add);
        return read(root, installed);
    }

    /** As {@link #read(Settings)}, with the site's plugins. {@code base} is the directory of its file. */
    public static EngineSettings read(Settings root, Path base) {
        return read(root);
    }

    public static EngineSettings read(Settings root, List<PolicyFactory> factories) {
        List<PolicySettings> policies = new ArrayList<>();
        for (PolicyFactory factory : factories) {
            PolicySettings.read(factory, root.section("policies").section(factory.name()))
                    .ifPresent(policies::add);
        }
        List<String> names =
                new ArrayList<>(factories.stream().map(PolicyFactory::name).toList());
        Settings rules = root.section("rules");
        for (PolicyFactory rule : rules(rules)) {
            names.add(rule.name());
            PolicySettings.read(rule, rules.section(rule.name())).ifPresent(policies::add);
        }
        return new EngineSettings(
                policies,
                RailSettings.read(root.section("rails")),
                root.sections("exemptions").stream()
                        .map(entry -> exemption(entry, names))
                        .toList());
    }

    private static List<PolicyFactory> rules(Settings rules) {
        return rules.keys().stream()
                .<PolicyFactory>flatMap(name -> java.util.stream.Stream.empty())
                .toList();
    }

    private static Exemption exemption(Settings entry, List<String> policies) {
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
        if (policy != null && !policies.contains(policy)) {
            throw entry.invalid(
                    "policy", "there is no such policy. Write one of: " + String.join(", ", policies) + ".");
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
