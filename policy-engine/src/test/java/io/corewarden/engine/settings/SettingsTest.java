package io.corewarden.engine.settings;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corewarden.api.InvalidSettingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {

    private static final String CLEAN = """
            # Gérée par l'équipe
            policies:
              overuse:
                mode: enforce
                steps:
                  - {after: 90s, do: notify}
                  - {after: 10m, do: suspend, for: 5m, only-if: harming}
              stray: {mode: off}
            """;

    @TempDir
    Path folder;

    private static EngineSettings read(SettingsFile file) {
        EngineSettings settings = EngineSettings.read(file.root());
        file.rejectUnknownKeys();
        return settings;
    }

    private static EngineSettings read(String text) {
        return read(SettingsFile.parse("site.yaml", text));
    }

    private EngineSettings read(byte[] bytes) throws Exception {
        return read(SettingsFile.read(Files.write(folder.resolve("site.yaml"), bytes)));
    }

    @Test
    void anEmptyFileObservesAndOnlyNotifies() {
        assertThat(read("").policies())
                .extracting(policy -> policy.name() + " " + policy.terms())
                .containsExactly(
                        "overuse observe: notify after 1m",
                        "stray observe: notify after 5m",
                        "fair-share observe",
                        "capacity observe: notify after 1m");
    }

    @Test
    void aFileAsPeopleSaveItReadsLikeACleanOne() throws Exception {
        EngineSettings clean = read(CLEAN);
        assertThat(clean.policies())
                .extracting(PolicySettings::terms)
                .containsExactly(
                        "enforce: notify after 1m30s; suspend for 5m after 10m if it harms others",
                        "observe",
                        "observe: notify after 1m");

        for (byte[] saved : List.of(
                ("\uFEFF" + CLEAN.replace("\n", "\r\n")).getBytes(UTF_8),
                ("\uFEFF" + CLEAN).getBytes(UTF_16LE),
                ("---\n" + CLEAN.replace("enforce", "'Enforce'").strip()).getBytes(UTF_8),
                CLEAN.replace(": ", ":\u00a0").replace("  ", "\u00a0 ").getBytes(UTF_8),
                CLEAN.replace("90s", "1m30s").getBytes(UTF_8),
                CLEAN.replace("90s", "00:01:30").getBytes(UTF_8))) {
            assertThat(read(saved)).isEqualTo(clean);
        }
    }

    @Test
    void anExemptionUntilADateLastsThroughThatDay() {
        assertThat(read("exemptions: [{user: alice, until: 2027-03-31}]")
                        .exemptions()
                        .get(0)
                        .until())
                .isEqualTo(Instant.parse("2027-04-01T00:00:00Z"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            policies:~  overuse:~    mdoe: enforce | site.yaml:3: policies.overuse.mdoe: unknown key. Did you mean 'mode'?
            policies:~  greedy: {} | site.yaml:2: policies.greedy: unknown key. Remove it, or check its indentation. The keys here are: overuse, stray, fair-share, capacity.
            policies:~  overuse: {mode: kill} | site.yaml:2: policies.overuse.mode: 'kill' is not allowed here. Write one of: observe, enforce, off.
            policies:~  overuse: enforce | site.yaml:2: policies.overuse: expected keys and values here.
            policies:~  overuse:~    mode: | site.yaml:3: policies.overuse.mode: has no value.
            rails:~  paused: true~  paused: false | site.yaml:3: rails.paused: already set on line 2. Keep one of them.
            rails:~  stale-after: 90 | site.yaml:2: rails.stale-after: '90' has no unit. Write it like 90s, 1m30s or 00:01:30.
            rails:~  min-coverage: 80 | site.yaml:2: rails.min-coverage: '80' is out of range. Write a value from 0.5 to 1.
            rails:~  min-coverage: 0,8 | site.yaml:2: rails.min-coverage: '0,8' is not a number. Write it like 1.25.
            rails:~\tpaused: true | site.yaml:2: YAML does not allow a tab here. Use spaces.
            rails: {paused: true~policies: {} | site.yaml:2: not valid YAML
            rails: {}~---~rails: {} | site.yaml:2: a second YAML document begins here.
            policies:~  overuse:~    steps:~    - {after: 1m, do: terminate} | site.yaml:4: policies.overuse.steps.do: nothing is stopped without a warning.
            policies:~  overuse:~    steps:~    - {after: 1m, do: notify}~    - {after: 1m, do: terminate} | site.yaml:5: policies.overuse.steps.after: must be later than 'notify after 1m'.
            policies:~  overuse:~    steps:~    - {after: 1m, do: notify, only-if: harming}~    - {after: 2m, do: hold} | site.yaml:5: policies.overuse.steps.do: nothing is stopped
            policies:~  overuse:~    steps:~    - {do: notify} | site.yaml:4: policies.overuse.steps.after: is missing.
            policies:~  overuse:~    steps: [] | site.yaml:3: policies.overuse.steps: needs 1 to 20 steps.
            policies:~  stray:~    steps: [{after: 1m, do: drain-node}] | site.yaml:3: policies.stray.steps.do: 'drain-node' is not allowed here. Write one of: notify.
            exemptions:~- user: alice | site.yaml:2: exemptions.until: is missing: every exemption ends.
            exemptions:~- {user: alice, until: 03/04/2027} | site.yaml:2: exemptions.until: '03/04/2027' is not a date
            exemptions:~- {user: alice, node: n1, until: 2027-03-31} | site.yaml:2: exemptions.node: an exemption names exactly one
            """)
    void aMistakeIsReportedWithFileLineAndCure(String lines, String message) {
        assertThatThrownBy(() -> read(lines.replace('~', '\n')))
                .isInstanceOf(InvalidSettingException.class)
                .hasMessageStartingWith(message);
    }

    @Test
    void whatIsNotASettingsFileIsRefusedQuickly() {
        assertThatThrownBy(() -> read(new byte[SettingsFile.MAX_BYTES + 1])).hasMessageContaining("larger than 1 MiB");
        assertThatThrownBy(() -> read(CLEAN.getBytes(ISO_8859_1))).hasMessageContaining("Save it as UTF-8");
        assertThatThrownBy(() -> read(new byte[] {'a', '\n', 0}))
                .hasMessageContaining(":2: holds the control character U+0000");
        assertThatThrownBy(() -> read("a: " + "[".repeat(5000))).isInstanceOf(InvalidSettingException.class);
    }
}
