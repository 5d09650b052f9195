package io.corewarden.engine.rules;

import io.corewarden.engine.settings.Spelling;
import java.time.ZonedDateTime;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The names that one rule may use: its subject's facts, and the local time if it has a time zone. */
final class Vocabulary<S> {

    private static final String NOW = "now";
    private static final List<String> SUBJECTS = List.of(Jobs.ALL.word(), Users.ALL.word(), Nodes.ALL.word());

    private final String subject;
    private final boolean hasZone;
    private final Map<String, Fact<S>> facts = new LinkedHashMap<>();

    Vocabulary(Subjects<S> subjects, boolean hasZone) {
        this.subject = subjects.word();
        this.hasZone = hasZone;
        subjects.facts().forEach(fact -> facts.put(fact.name(), fact));
        if (hasZone) {
            addTime("hour", Fact.Type.COUNT, now -> (long) now.getHour());
            addTime("minute", Fact.Type.COUNT, now -> (long) now.getMinute());
            addTime("weekday", Fact.Type.COUNT, now -> (long) now.getDayOfWeek().getValue());
            addTime("date", Fact.Type.TEXT, now -> now.toLocalDate().toString());
        }
    }

    private void addTime(String field, Fact.Type type, Function<ZonedDateTime, Object> value) {
        String name = NOW + "." + field;
        facts.put(name, new Fact<>(name, type, false, (ignored, now) -> value.apply(now)));
    }

    Collection<Fact<S>> facts() {
        return facts.values();
    }

    Optional<Fact<S>> fact(String name) {
        return Optional.ofNullable(facts.get(name));
    }

    /** The cause and the cure, for a name that is not among the facts. */
    String explain(String name) {
        String owner = name.replaceFirst("\\..*", "");
        if (owner.equals(NOW) && !hasZone) {
            return "the time of day depends on the place. Add a line like 'time-zone: Europe/Berlin' to the rule.";
        }
        if (name.contains(".") && SUBJECTS.contains(owner) && !owner.equals(subject)) {
            return "this rule is about a " + subject + ", and knows no '" + name + "'. Write 'about: " + owner
                    + "', or use one of: " + String.join(", ", facts.keySet()) + ".";
        }
        return "there is no '" + name + "'. "
                + Spelling.nearest(name, facts.keySet())
                        .or(() -> Spelling.nearest(subject + "." + name, facts.keySet()))
                        .map(nearest -> "Did you mean '" + nearest + "'?")
                        .orElseGet(
                                () -> "Put text in quotes, or use one of: " + String.join(", ", facts.keySet()) + ".");
    }
}
