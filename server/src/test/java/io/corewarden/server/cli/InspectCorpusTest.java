package io.corewarden.server.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.corewarden.server.cli.Oracles.Seen;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * {@code inspect} on every file of a collection of real output, kept beside the checkout because much of it is other
 * people's. A file is read as {@link Oracles} reads it, or else refused with the commands whose output is wanted.
 */
class InspectCorpusTest {

    private interface Oracle {
        Seen read(String text) throws Exception;
    }

    /** The counts were taken with grep and jq, and keep an oracle that finds nothing from passing. */
    private record Expected(Oracle oracle, int jobs, int nodes) {}

    private static final Path SHARED = Path.of(System.getProperty("corewarden.root", ".."), "../shared");

    private static final Map<String, List<String>> WANTED = Map.of(
            "pbs", List.of("qstat -f", "pbsnodes -av"),
            "slurm", List.of("squeue -a --json", "sinfo"),
            "gridengine", List.of("qstat -u '*' -xml", "qhost -xml"));

    private static final Map<String, Expected> LISTINGS = Map.ofEntries(
            entry("pbs/qstat-f-w-t.txt", new Expected(Oracles::pbsJobs, 20, 0)),
            entry("pbs/qstat-f-t.txt", new Expected(Oracles::pbsJobs, 20, 0)),
            entry("pbs/qstat-f-w-odd-values.txt", new Expected(Oracles::pbsJobs, 18, 0)),
            entry("pbs/pbspro-2013-qstat-f.txt", new Expected(Oracles::pbsJobs, 6, 0)),
            entry("pbs/qstat-f-unexpected-newlines.txt", new Expected(Oracles::pbsJobs, 10, 0)),
            entry("pbs/pbsnodes-av.txt", new Expected(Oracles::pbsNodes, 0, 3)),
            entry("pbs/pbsnodes-v-drifted.txt", new Expected(Oracles::pbsNodes, 0, 1)),
            entry("slurm/squeue.json", new Expected(Oracles::slurmJson, 18, 0)),
            entry("slurm/sinfo.json", new Expected(Oracles::slurmJson, 0, 7)),
            entry("slurm/cli-21.08-squeue.json", new Expected(Oracles::slurmJson, 2, 0)),
            entry("slurm/rest-24.05-v0.0.41-jobs.json", new Expected(Oracles::slurmJson, 14, 0)),
            entry("slurm/rest-25.05-v0.0.43-jobs.json", new Expected(Oracles::slurmJson, 19, 0)),
            entry("slurm/rest-25.05-v0.0.43-nodes.json", new Expected(Oracles::slurmJson, 0, 6)),
            entry("slurm/squeue-long-format.txt", new Expected(text -> Oracles.squeue(text, 4, 5, 8), 18, 0)),
            entry("slurm/squeue-short-format-tasks.txt", new Expected(text -> Oracles.squeue(text, 2, 3, 6), 24, 0)),
            entry("slurm/sinfo-long-format.txt", new Expected(Oracles::sinfo, 0, 7)),
            entry("gridengine/qstat-f-r-gd.xml", new Expected(Oracles::qstat, 22, 3)),
            entry("gridengine/qstat-r-ext-gd.xml", new Expected(Oracles::qstat, 22, 0)),
            entry("gridengine/qstat-r-ext-gdt.xml", new Expected(Oracles::qstat, 22, 0)),
            entry("gridengine/qstat-r-array-ranges.xml", new Expected(Oracles::qstat, 22, 0)),
            entry("gridengine/qstat-f-F-slots.xml", new Expected(Oracles::qstat, 4, 3)),
            entry("gridengine/qstat-awkward-names.xml", new Expected(Oracles::qstat, 7, 0)),
            entry("gridengine/sge-aws-qstat-f.xml", new Expected(Oracles::qstat, 6, 3)),
            entry("gridengine/sge-aws-qstat-jobs.xml", new Expected(Oracles::qstat, 8, 0)),
            entry("gridengine/sge-qstat-r.xml", new Expected(Oracles::qstat, 8, 1)),
            entry("gridengine/soge-qstat-F.xml", new Expected(Oracles::qstat, 772, 28)),
            entry("gridengine/qhost-q-F.xml", new Expected(Oracles::qhost, 0, 3)),
            entry("gridengine/qhost-j.xml", new Expected(Oracles::qhost, 0, 3)));

    @TempDir
    Path directory;

    @BeforeEach
    void needsTheCollection() {
        boolean present = Files.isDirectory(SHARED.resolve("captures")) && Files.isDirectory(SHARED.resolve("public"));
        if (!present) {
            System.err.println("SKIPPED InspectCorpusTest: there is no " + SHARED);
        }
        assumeTrue(present, "there is no " + SHARED);
    }

    @TestFactory
    Stream<DynamicTest> eachFileIsReadByItsOwnSchedulerOrRefused() throws IOException {
        List<Path> files = files();
        assertThat(files).map(InspectCorpusTest::name).containsAll(LISTINGS.keySet());
        return files.stream()
                .flatMap(file -> WANTED.keySet().stream()
                        .sorted()
                        .map(scheduler -> dynamicTest(name(file) + " as " + scheduler, () -> {
                            if (LISTINGS.containsKey(name(file)) && name(file).startsWith(scheduler)) {
                                assertRead(file, scheduler);
                            } else {
                                assertRefused(file, scheduler);
                            }
                        })));
    }

    /** In the middle of a line: a table that ends with a whole row cannot be told from a shorter one. */
    @TestFactory
    Stream<DynamicTest> noListingThatIsCutShortIsASmallerCluster() throws IOException {
        return files().stream()
                .filter(file -> LISTINGS.containsKey(name(file)))
                .map(file -> dynamicTest(name(file), () -> {
                    String text = Files.readString(file, ISO_8859_1);
                    for (int tenth = 1; tenth < 10; tenth++) {
                        int start = text.lastIndexOf('\n', text.length() * tenth / 10) + 1;
                        int end = text.indexOf('\n', start);
                        if (end - start > 12) {
                            String cut = text.substring(0, (start + end) / 2);
                            Path part = Files.writeString(directory.resolve("part"), cut, ISO_8859_1);
                            assertRefused(part, name(file).replaceFirst("/.*", ""));
                        }
                    }
                }));
    }

    private void assertRead(Path file, String scheduler) throws Exception {
        Expected expected = LISTINGS.get(name(file));
        String text = Files.readString(file, ISO_8859_1);
        Seen seen = expected.oracle().read(text);
        Shell.Result result = inspect(file, scheduler);
        assertThat(result.err()).isEmpty();
        JsonNode report = new ObjectMapper().readTree(result.out());

        assertThat(lines(report.get("jobs"), "id", "user", "state", "cpus"))
                .containsExactlyInAnyOrderElementsOf(seen.jobs())
                .hasSize(expected.jobs());
        assertThat(lines(report.get("nodes"), "name", "cpus"))
                .containsExactlyInAnyOrderElementsOf(seen.nodes())
                .hasSize(expected.nodes());
        // A few were recorded with their exit code in a last line, which is no row.
        assertThat(report.get("problems")).hasSize(text.endsWith("[exit 0]\n") ? 1 : 0);
        assertThat(new Shell(directory).run("inspect", "--json", file.toString()))
                .as("without --scheduler")
                .isEqualTo(result);
    }

    private void assertRefused(Path file, String scheduler) {
        Shell.Result result = inspect(file, scheduler);

        assertThat(result.out()).isEmpty();
        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err()).contains(file.getFileName().toString()).contains(WANTED.get(scheduler));
    }

    private Shell.Result inspect(Path file, String scheduler) {
        return new Shell(directory).run("inspect", "--json", "--scheduler", scheduler, file.toString());
    }

    private static List<String> lines(JsonNode rows, String... keys) {
        List<String> lines = new ArrayList<>();
        rows.forEach(row -> lines.add(String.join(
                " ", Stream.of(keys).map(key -> row.get(key).asText()).toList())));
        return lines;
    }

    private static List<Path> files() throws IOException {
        List<Path> files = new ArrayList<>();
        for (String part : List.of("captures", "public")) {
            try (Stream<Path> walk = Files.walk(SHARED.resolve(part).toRealPath())) {
                walk.filter(Files::isRegularFile).sorted().forEach(files::add);
            }
        }
        return files;
    }

    private static String name(Path file) {
        return file.getParent().getFileName() + "/" + file.getFileName();
    }
}
