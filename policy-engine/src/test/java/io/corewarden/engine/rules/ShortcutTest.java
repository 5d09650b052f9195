package io.corewarden.engine.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.api.ClusterView;
import io.corewarden.api.Finding;
import io.corewarden.api.Findings;
import io.corewarden.bus.decision.Action;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where the shortcut says false, CEL says so too: not true, not unknown, and not an error. */
class ShortcutTest {

    private static final ZonedDateTime NOW = Instant.EPOCH.atZone(ZoneOffset.UTC);
    private static final Vocabulary<Map<String, Object>> WORDS = new Vocabulary<>(new Maps(), false);

    private final Random random = new Random(1);

    @Test
    void itNeverDiffersFromCel() throws Expression.Failure {
        int spared = 0;
        for (int round = 0; round < 150; round++) {
            String condition = condition(3);
            Shortcut<Map<String, Object>> shortcut = shortcut(condition);
            // The shortcut does not look into a conditional.
            Expression<Map<String, Object>> plain = Expression.condition("(" + condition + ") ? true : false", WORDS);
            for (int turn = 0; turn < 100; turn++) {
                Map<String, Object> subject = subject();
                if (shortcut.isSurelyFalse(subject, NOW)) {
                    spared++;
                    assertThat(plain.valueFor(subject, NOW))
                            .as("%s of %s", condition, subject)
                            .isEqualTo(false);
                }
            }
        }
        assertThat(spared).isGreaterThan(2_000);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            job.count >= 4 && job.number < 0.1 * 8.0      ; true
            job.text == 'other' || !job.flag              ; true
            job.count > 9 && job.text.startsWith('a')     ; true
            job.text.startsWith('b') && job.count > 9     ; false
            job.number / 0.0 < 1.0                        ; false
            job.count / 3 != 1                            ; false
            job.count == 9007199254740993                 ; false
            (job.count > 9) ? true : false                ; false
            """)
    void itKnowsTheUsualConditionsAndLeavesTheRest(String condition, boolean sure) {
        Map<String, Object> subject = Map.of("count", 4L, "number", 2.0, "text", "a", "flag", true);

        assertThat(shortcut(condition).isSurelyFalse(subject, NOW)).isEqualTo(sure);
    }

    private static Shortcut<Map<String, Object>> shortcut(String condition) {
        return new Shortcut<>(
                new Source(condition, WORDS).checked(),
                WORDS.facts().stream().collect(Collectors.toMap(Fact::name, fact -> fact)));
    }

    private String condition(int depth) {
        String order = any(" < ", " <= ", " > ", " >= ");
        String equality = any(" == ", " != ");
        return switch (random.nextInt(depth == 0 ? 6 : 12)) {
            case 0 -> any("job.flag", "job.flag", "true", "false", "job.text.startsWith('a')");
            case 1 -> "job.text" + equality + any("'a'", "''", "job.text");
            case 2 -> count() + any(order, equality) + count();
            case 3 -> number(2) + any(order, equality) + number(1);
            case 4 -> count() + order + number(1);
            case 5 -> number(1) + order + count();
            case 6 -> "!(" + condition(depth - 1) + ")";
            default ->
                "(" + condition(depth - 1) + ")" + any(" && ", " && ", " || ", equality) + "(" + condition(depth - 1)
                        + ")";
        };
    }

    private String count() {
        return any("job.count", "job.count", "0", "2", "9007199254740992", "job.count / 2", "job.count * job.count");
    }

    private String number(int depth) {
        return depth == 0 || random.nextBoolean()
                ? any("job.number", "job.number", "double(job.count)", "0.0", "0.5", "2.0", "1e308")
                : "(" + number(depth - 1) + any(" + ", " - ", " * ", " / ") + number(depth - 1) + ")";
    }

    private Map<String, Object> subject() {
        Map<String, Object> subject = new HashMap<>();
        subject.put("count", any(0L, 1L, 2L, 3L, (1L << 53) + 1, Long.MAX_VALUE));
        subject.put("number", any(0.0, 0.0, 0.5, 2.0, -2.0, 1e308, Double.POSITIVE_INFINITY, Double.NaN));
        subject.put("text", any("a", "ab", ""));
        subject.put("flag", random.nextBoolean());
        subject.keySet().removeIf(fact -> random.nextInt(8) == 0);
        return subject;
    }

    @SafeVarargs
    private <T> T any(T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** Subjects with one fact of each type. One that is not in the map is unknown. */
    private static final class Maps implements Subjects<Map<String, Object>> {
        @Override
        public String word() {
            return "job";
        }

        @Override
        public List<Fact<Map<String, Object>>> facts() {
            return List.of(
                    fact("count", Fact.Type.COUNT),
                    fact("number", Fact.Type.NUMBER),
                    fact("text", Fact.Type.TEXT),
                    fact("flag", Fact.Type.FLAG));
        }

        private static Fact<Map<String, Object>> fact(String name, Fact.Type type) {
            return new Fact<>("job." + name, type, false, (subject, now) -> subject.get(name));
        }

        @Override
        public List<Action> actions() {
            return List.of();
        }

        @Override
        public Collection<Map<String, Object>> in(ClusterView view, boolean measuring) {
            return List.of();
        }

        @Override
        public boolean isMeasured(Map<String, Object> subject) {
            return true;
        }

        @Override
        public Finding about(Map<String, Object> subject, boolean measuring, Findings findings, String code) {
            throw new UnsupportedOperationException();
        }
    }
}
