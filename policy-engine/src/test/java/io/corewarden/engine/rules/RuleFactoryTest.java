package io.corewarden.engine.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.corewarden.api.InvalidSettingException;
import io.corewarden.engine.settings.EngineSettings;
import io.corewarden.engine.settings.SettingsFile;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class RuleFactoryTest {

    /** Stands before the character that an error must point at, and is taken out before the file is read. */
    private static final String HERE = "§";

    private static EngineSettings read(String yaml) {
        SettingsFile file = SettingsFile.parse("site.yaml", yaml);
        EngineSettings settings = EngineSettings.read(file.root());
        file.rejectUnknownKeys();
        return settings;
    }

    private static String rule(String lines) {
        return "rules:\n  mine:\n"
                + (lines
                                + (lines.contains("when:") ? "" : "\nwhen: job.cpus > 1")
                                + (lines.contains("message:") ? "" : "\nmessage: m"))
                        .indent(4);
    }

    static Stream<Arguments> typos() {
        return Stream.of(
                arguments("when: job.cpus > 1 && §job.usd < 1", "no 'job.usd'. Did you mean 'job.used'?"),
                arguments("when: job.cpus > 1 &&\n  §cpus < 9", "Did you mean 'job.cpus'?"),
                arguments("when: 'job.user == ''al''   && §job.nme == ''x'''", "'job.name'"),
                arguments("when: \"job.user == \\\"\\u00e9\\\" &&\\n\\\n  §job.nme == 'x'\"", "'job.name'"),
                arguments("when: | # why\n  job.cpus > 1 &&\n\n    §job.usd < 1\n  && true", "'job.used'"),
                arguments("when: >-\n  job.cpus > 1 &&\n  job.name == '😀' && §job.usd < 1", "'job.used'"),
                arguments("when: &shared job.queue == §debug", "Put text in quotes"),
                arguments("when: job.cpus §= 1", "Write '=='"),
                arguments("when: job.cpus > 1 §and job.cpus < 9", "Write '&&'"),
                arguments("when: (job.cpus > 1§", "ends too soon"),
                arguments("when: job.user == §“bob”", "straight quotes"),
                arguments("when: job.user §> 1", "'>' does not apply to (string, int)"),
                arguments("when: job.used > 2 §* job.granted", "Write 2.0 for 2"),
                arguments("when: job.name.startswith§('a')", "no function 'startswith'"),
                arguments("when: job.nodes.map§(n, n + n) == []", "no function 'map'"),
                arguments("when: §job.cpus + 1", "of the type int"),
                arguments("when: §node.cpus > 1", "Write 'about: node'"),
                arguments("when: §now.hour > 8", "time-zone: Europe/Berlin"),
                arguments("when: job.name.matches(§'(a')", "not a regular expression"),
                arguments("when: job.name.matches(§'((a{999}){999}){999}')", "too large"),
                arguments("when: job.name.matches(job§.user)", "must be written out"),
                arguments("when: job.nodes.all(a, job.nodes.all(b, job.nodes.all§(c, a == c)))", "costs too much"),
                arguments("message: Job ${job.id} has ${§job.cpu}", "Did you mean 'job.cpus'?"),
                arguments("message: |\n  Job ${job.id}\n  has ${job.cpus §+ 'x'}", "does not apply"),
                arguments("message: Job §${job.id is idle", "never closed"),
                arguments("message: Job §{job.id} is idle", "Write ${job.id}"),
                arguments("advice: \"Use \\\"${§job.grnted}\\\"\"", "'job.granted'"));
    }

    @ParameterizedTest
    @MethodSource("typos")
    void aTypoIsRefusedAtItsLineAndColumn(String lines, String help) {
        String marked = rule(lines);
        String before = marked.substring(0, marked.indexOf(HERE));
        String place = before.lines().count() + ":"
                + (before.codePointCount(before.lastIndexOf('\n') + 1, before.length()) + 1);

        for (String ending : List.of("\n", "\r\n")) {
            assertThatThrownBy(() -> read(marked.replace(HERE, "").replace("\n", ending)))
                    .isInstanceOf(InvalidSettingException.class)
                    .hasMessageStartingWith("site.yaml:" + place + ": rules.mine.")
                    .hasMessageContaining(help);
        }
    }

    static Stream<Arguments> misfits() {
        String many = IntStream.rangeClosed(0, RuleFactory.MAX_RULES)
                .mapToObj(number -> "r" + number + ": {}")
                .collect(Collectors.joining(", "));
        return Stream.of(
                arguments("rules: {mine: {message: m}}", "when: is missing"),
                arguments("rules: {mine: {when: 'true'}}", "message: is missing"),
                arguments("rules: {Mine: {}}", "lower-case"),
                arguments("rules: {overuse: {when: 'true', message: m}}", "overuse"),
                arguments("rules: {" + many + "}", "at most 50 rules"),
                arguments(rule("when: " + "true || ".repeat(300) + "true"), "longer than 2000"),
                arguments(rule("when: " + "(".repeat(900) + "true" + ")".repeat(900)), "recursion"),
                arguments(rule("when: job.cpus" + " + 1".repeat(400) + " > 1"), "recursion"),
                arguments(rule("message: " + "${job.id}".repeat(21)), "at most 20 values"),
                arguments(rule("when: !(job.cpus > 1)"), "quotes"),
                arguments(rule("when: ! (job.cpus > 1)"), "quotes"),
                arguments(rule("when: !job.name.contains('a') && job.cpus > 1"), "quotes"),
                arguments(rule("time-zone: CET"), "like Europe/Berlin"),
                arguments(rule("steps: [{after: 1m, do: notify, only-if: harming}]"), "would never come"),
                arguments(rule("steps: [{after: 1m, do: notify}, {after: 2m, do: drain-node}]"), "not allowed here"),
                arguments(rule("about: user\nsteps: [{after: 2m, do: terminate}]"), "Write one of: notify."),
                arguments(rule("mode: off\nwhen: job.cpu > 1"), "job.cpus"));
    }

    @ParameterizedTest
    @MethodSource("misfits")
    void aRuleThatIsIncompleteTooLargeOrCannotWorkIsRefused(String yaml, String help) {
        assertThat(catchThrowableOfType(InvalidSettingException.class, () -> read(yaml)))
                .hasMessageStartingWith("site.yaml:")
                .hasMessageContaining(help);
    }

    @Test
    void anUnchangedRuleIsNoChangeOfSettings() {
        assertThat(read(rule("advice: ${job.id}")))
                .isEqualTo(read(rule("advice: ${job.id}")))
                .isNotEqualTo(read(rule("advice: ${job.name}")));
    }

    /** Made by a class loader of the test's own. */
    public static final class Reader implements Consumer<String> {
        @Override
        public void accept(String yaml) {
            EngineSettings.read(SettingsFile.parse("site.yaml", yaml).root());
        }
    }

    @Test
    @SuppressWarnings("unchecked")
    void celIsLoadedOnlyWhereThereIsARule() throws Exception {
        List<URL> path = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            path.add(Path.of(entry).toUri().toURL());
        }
        List<String> loaded = new CopyOnWriteArrayList<>();
        try (URLClassLoader fresh = new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                loaded.add(name);
                return super.findClass(name);
            }
        }) {
            Consumer<String> reader = (Consumer<String>)
                    fresh.loadClass(Reader.class.getName()).getConstructor().newInstance();

            reader.accept("policies: {overuse: {mode: enforce}}\nrules: {}");
            assertThat(loaded).contains(RuleFactory.class.getName()).noneMatch(name -> name.startsWith("dev.cel."));

            reader.accept(rule(""));
            assertThat(loaded).anyMatch(name -> name.startsWith("dev.cel."));
        }
    }
}
