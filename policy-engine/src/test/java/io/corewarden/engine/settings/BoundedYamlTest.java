package io.corewarden.engine.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corewarden.api.InvalidSettingException;
import io.corewarden.api.Settings;
import java.util.List;
import org.junit.jupiter.api.Test;

class BoundedYamlTest {

    @Test
    void nestingIsReadUpToItsLimit() {
        assertThat(read("a: " + "[".repeat(19) + "]".repeat(19)).keys()).containsExactly("a");

        assertRefused("# deep\na: " + "[".repeat(20) + "]".repeat(20), "site.yaml:2: nested more than 20 deep");
    }

    @Test
    void valuesAreReadUpToTheirLimit() {
        int items = BoundedYaml.MAX_VALUES - 3;
        assertThat(read("a: [" + "x, ".repeat(items) + "]").texts("a", List.of()))
                .hasSize(items);

        assertRefused("a: [" + "x, ".repeat(items + 1) + "]", "more than 100,000 keys and values");
    }

    @Test
    void oneLadderMayBeUsedInHundredsOfPlaces() {
        Settings root = read("a: &ladder {after: 1m}\nb:\n" + "- *ladder\n- {<<: *ladder}\n".repeat(200));

        assertThat(root.sections("b")).hasSize(400).allMatch(step -> step.has("after"));
    }

    @Test
    void anAliasCountsAsAllThatItStandsFor() {
        StringBuilder lists = new StringBuilder("l0: &l0 [x, x]\n");
        for (int level = 1; level < 20; level++) {
            lists.append("l%d: &l%<d [*l%d, *l%<d]\n".formatted(level, level - 1));
        }

        assertRefused(lists.toString(), "site.yaml:15: more than 100,000");
        assertRefused("a: &a " + "x".repeat(100_000) + "\nb: [" + "*a, ".repeat(100) + "]", "more than 100,000");
    }

    @Test
    void anAliasInsideWhatItStandsForIsRefused() {
        assertRefused("a: &a [*a]", "this alias is inside what it stands for");
        assertRefused("a: &a {<<: *a}", "this alias is inside what it stands for");
    }

    /** It took hours, as the pattern tried every place for the point. */
    @Test
    void aMillionDigitsThatAreNoNumberAreRefused() {
        Settings root = read("a: " + "1".repeat(1_000_000) + "x");

        assertThatThrownBy(() -> root.number("a", 0, 0, 1)).hasMessageContaining("is not a number");
    }

    private static Settings read(String text) {
        return SettingsFile.parse("site.yaml", text).root();
    }

    private static void assertRefused(String text, String message) {
        assertThatThrownBy(() -> read(text))
                .isInstanceOf(InvalidSettingException.class)
                .hasMessageContaining(message);
    }
}
