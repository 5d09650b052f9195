package io.corewarden.engine.rules;

import io.corewarden.api.Policy;
import io.corewarden.api.PolicyFactory;
import io.corewarden.api.Settings;
import io.corewarden.bus.text.Text;
import io.corewarden.engine.settings.SettingsFile;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Makes one rule of its settings. A site without rules never gets as far as loading CEL. */
public final class RuleFactory implements PolicyFactory {

    static final int MAX_RULES = 50;
    static final int MAX_LENGTH = 2_000;

    private enum About {
        JOB,
        USER,
        NODE
    }

    private final String name;

    private RuleFactory(String name) {
        this.name = name;
    }

    /** One for each key of the section {@code rules}. */
    public static List<PolicyFactory> all(Settings rules) {
        List<String> names = rules.keys();
        if (names.size() > MAX_RULES) {
            throw rules.invalid(
                    names.get(MAX_RULES), "a site has at most " + MAX_RULES + " rules. Join some with '||'.");
        }
        for (String name : names) {
            if (!name.matches("[a-z][a-z0-9-]{0,63}")) {
                throw rules.invalid(
                        name, "name a rule in up to 64 lower-case letters, digits and hyphens, like idle-cpus.");
            }
        }
        return names.stream().<PolicyFactory>map(RuleFactory::new).toList();
    }

    /** A few characters that change when a rule's condition does. */
    public static String fingerprintOf(Policy policy) {
        return policy instanceof Rule<?> rule ? rule.condition().fingerprint() : "";
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Policy create(Settings settings) {
        return switch (settings.choice("about", List.of(About.values())).orElse(About.JOB)) {
            case JOB -> rule(Jobs.ALL, settings);
            case USER -> rule(Users.ALL, settings);
            case NODE -> rule(Nodes.ALL, settings);
        };
    }

    private <S> Rule<S> rule(Subjects<S> subjects, Settings settings) {
        for (Settings step : settings.sections("steps")) {
            step.choice("do", subjects.actions());
            if (step.keys().contains("only-if")) {
                throw step.invalid(
                        "only-if", "a rule cannot tell who is harmed, so this step would never come. Remove it.");
            }
        }
        Optional<ZoneId> zone = settings.text("time-zone").map(text -> zone(text, settings));
        Vocabulary<S> words = new Vocabulary<>(subjects, zone.isPresent());
        return new Rule<>(
                name,
                subjects,
                compile(settings, "when", text -> Expression.condition(text, words))
                        .orElseThrow(() ->
                                settings.invalid("when", "is missing. Add a condition like 'when: job.cpus > 64'.")),
                compile(settings, "message", text -> Template.parse(text, words))
                        .orElseThrow(() -> settings.invalid(
                                "message", "is missing. Add the sentence that the notice is to give.")),
                compile(settings, "advice", text -> Template.parse(text, words)),
                zone.orElse(ZoneOffset.UTC));
    }

    private static <T> Optional<T> compile(Settings settings, String key, Function<String, T> compiler) {
        Optional<String> text = settings.text(key).filter(written -> !written.isBlank());
        if (text.isPresent() && text.get().length() > MAX_LENGTH) {
            throw settings.invalid(key, "is longer than " + MAX_LENGTH + " characters. Shorten it, or split the rule.");
        }
        try {
            return text.map(compiler);
        } catch (Mistake mistake) {
            int codePoints = text.orElseThrow().codePointCount(0, mistake.offset());
            throw SettingsFile.invalidAt(settings, key, codePoints, mistake.problem());
        }
    }

    /** Only places are taken: an abbreviation is ambiguous, and an offset is wrong for half of the year. */
    private static ZoneId zone(String text, Settings settings) {
        String id = text.strip();
        if (!ZoneId.getAvailableZoneIds().contains(id) || !(id.contains("/") || id.equals("UTC"))) {
            throw settings.invalid(
                    "time-zone",
                    "'" + Text.printable(id, 80) + "' is not a time zone. Write it like Europe/Berlin, or UTC.");
        }
        return ZoneId.of(id);
    }
}
