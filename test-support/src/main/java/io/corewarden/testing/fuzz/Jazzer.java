package io.corewarden.testing.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One run of Jazzer, under the heap that the product has. */
final class Jazzer {

    private static final int MAX_INPUT_BYTES = 8192;
    private static final int MAX_FINDINGS = 20;

    /** Far more than any input needs, also on a busy machine. */
    private static final int HANG_SECONDS = 120;

    /** Jazzer's detectors of misuse that cannot occur here. Those of connections and child processes stay on. */
    private static final String UNUSED_DETECTORS = Stream.of(
                    "ClojureLangHooks",
                    "Deserialization",
                    "ExpressionLanguageInjection",
                    "FilePathTraversal",
                    "LdapInjection",
                    "NamingContextLookup",
                    "ReflectiveCall",
                    "RegexInjection",
                    "RegexRoadblocks",
                    "ScriptEngineInjection",
                    "SqlInjection",
                    "TemplateInjection",
                    "UnsafeSanitizer",
                    "XPathInjection",
                    "XmlParserSsrfGuidance")
            .map(name -> "com.code_intelligence.jazzer.sanitizers." + name)
            .collect(Collectors.joining(File.pathSeparator));

    /** What guides the fuzzer. */
    enum Guide {
        /** The edges of our code that an input reaches. */
        EDGES("cov"),
        /** Also what our code compares an input with. Setting that up takes longer than a short run. */
        COMPARISONS("cov" + File.pathSeparator + "cmp");

        private final String trace;

        Guide(String trace) {
            this.trace = trace;
        }
    }

    private final Fuzzing module;
    private final List<Parser> parsers;
    private final Path directory;

    Jazzer(Fuzzing module, Path directory) throws Exception {
        this.module = module;
        this.parsers = module.parsers();
        this.directory = directory;
    }

    static boolean runsHere() {
        return Set.of("amd64", "x86_64", "aarch64").contains(System.getProperty("os.arch"));
    }

    /** Fails with every finding and its input. */
    void run(Guide guide, int seed, int runs) throws IOException, InterruptedException {
        Path findings = Files.createDirectory(directory.resolve("findings"));
        Path log = directory.resolve("log");
        Process process = new ProcessBuilder(command(guide, seed, runs, findings))
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        int exitCode;
        try {
            exitCode = process.waitFor();
        } finally {
            process.destroyForcibly();
        }
        String said = Files.readString(log, ISO_8859_1);
        String inputs = describe(findings);
        if (exitCode != 0 || !inputs.isEmpty()) {
            fail("With seed " + seed + ", Jazzer found:\n" + inputs + withoutProgress(said));
        }
        int before = edges(said, "INITED");
        int after = edges(said, "DONE");
        System.out.printf(
                "MEASURED %s: %d parsers, %d inputs, seed %d; edges reached grew from %d to %d%n",
                module.getClass().getSimpleName(), parsers.size(), runs, seed, before, after);
        assertTrue(after > before, "no new code was reached, so nothing guides the fuzzer");
    }

    private List<String> command(Guide guide, int seed, int runs, Path findings) throws IOException {
        Path scratch = Files.createDirectory(directory.resolve("scratch"));
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:-OmitStackTraceInFastThrow",
                "-XX:+EnableDynamicAgentLoading",
                "-Djdk.attach.allowAttachSelf=true",
                "-Djava.io.tmpdir=" + scratch,
                "-Dcorewarden.root=" + System.getProperty("corewarden.root"),
                "-D" + Target.SCRATCH + "=" + scratch,
                "-D" + Target.PARSERS + "=" + module.getClass().getName(),
                "-cp",
                System.getProperty("java.class.path"),
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + Target.class.getName(),
                "--instrumentation_includes=io.corewarden.**",
                // Left to itself it rewrites every library, and the JDK, which takes longer than a short run.
                "--custom_hook_includes=io.corewarden.**",
                "--disabled_hooks=" + UNUSED_DETECTORS,
                "--trace=" + guide.trace,
                "--keep_going=" + MAX_FINDINGS,
                "--reproducer_path=" + scratch,
                "-artifact_prefix=" + findings + "/",
                "-seed=" + seed,
                "-runs=" + runs,
                "-max_len=" + MAX_INPUT_BYTES,
                "-timeout=" + HANG_SECONDS,
                "-report_slow_units=" + HANG_SECONDS,
                "-seed_inputs=@" + examples());
    }

    /** A list of their files. Given a directory, the fuzzer would take them in the file system's order. */
    private Path examples() throws IOException {
        List<String> files = new ArrayList<>();
        for (int index = 0; index < parsers.size(); index++) {
            for (byte[] example : parsers.get(index).examples()) {
                byte[] input = ByteBuffer.allocate(example.length + 1)
                        .put((byte) index)
                        .put(example)
                        .array();
                String name = "example-" + files.size();
                Files.write(directory.resolve(name), input);
                files.add(name);
            }
        }
        return Files.writeString(directory.resolve("examples"), String.join(",", files));
    }

    private String describe(Path findings) throws IOException {
        List<String> lines = new ArrayList<>();
        try (Stream<Path> files = Files.list(findings)) {
            for (Path file : files.sorted().toList()) {
                byte[] input = Files.readAllBytes(file);
                lines.add(Target.pick(parsers, input).name() + ": \"" + escaped(input) + "\"\n");
            }
        }
        return String.join("", lines);
    }

    /** As Java spells it, a byte to a character, and without the byte that picked the parser. */
    private static String escaped(byte[] input) {
        return new String(input, 1, input.length - 1, ISO_8859_1)
                .chars()
                .mapToObj(c -> c >= ' ' && c <= '~' && c != '"' && c != '\\'
                        ? Character.toString(c)
                        : c == '\n' ? "\\n" : "\\%03o".formatted(c))
                .collect(Collectors.joining());
    }

    private static String withoutProgress(String log) {
        return log.lines()
                .filter(line -> !line.matches("#\\d+\t.*|INFO: .*|(Base64|MS|DEDUP_TOKEN): .*|0x.*"))
                .collect(Collectors.joining("\n"));
    }

    private static int edges(String log, String moment) {
        Matcher line = Pattern.compile("\t" + moment + " +cov: (\\d+)").matcher(log);
        assertTrue(line.find(), () -> "Jazzer did not run:\n" + withoutProgress(log));
        return Integer.parseInt(line.group(1));
    }
}
