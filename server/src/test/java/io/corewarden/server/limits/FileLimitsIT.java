package io.corewarden.server.limits;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.server.system.Program;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.RandomAccessFile;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each kind of file, far beyond its limit, given to the packaged commands. */
@Tag("slow")
class FileLimitsIT {

    private static final String ENDLESS = "/dev/zero";

    @TempDir
    Path directory;

    @Test
    void aConfiguration() throws Exception {
        StringBuilder aliases = new StringBuilder("l0: &l0 [x, x, x]\n");
        for (int level = 1; level < 40; level++) {
            aliases.append("l%d: &l%<d [*l%d, *l%<d, *l%<d]\n".formatted(level, level - 1));
        }

        refuses("larger than 1 MiB", "check-config", ENDLESS);
        refuses("nested more than 20 deep", "check-config", file("deep.yaml", "bus: " + "[".repeat(500_000)));
        refuses("100,000 keys and values", "check-config", file("wide.yaml", "bus: [" + "x,".repeat(500_000) + "]"));
        refuses("100,000 keys and values", "check-config", file("aliases.yaml", aliases.toString()));
    }

    @Test
    void aRule() throws Exception {
        String rule = "rules: {a: {message: Why., when: '%s'}}";

        refuses("2000 characters", "check-config", file("long.yaml", rule.formatted("true && ".repeat(100_000))));
        refuses(
                "limit: 32",
                "check-config",
                file("deep.yaml", rule.formatted("(".repeat(900) + "true" + ")".repeat(900))));
    }

    @Test
    void aTemplate() throws Exception {
        sparse("templates/warning.txt", "", 1L << 30);

        refuses("at most 8 KiB", "check-config", file("site.yaml", "notices: {templates: templates}"));
    }

    @Test
    void scenarios() throws Exception {
        file("corewarden.yaml", "");

        refuses("larger than 1 MiB", "test-policy", ENDLESS);
        refuses("1 to 200 scenarios", "test-policy", file("many.yaml", "scenarios:\n" + "- name: a\n".repeat(20_000)));
    }

    @Test
    void aHistory() throws Exception {
        Path history = directory.resolve("history.swf.gz");
        try (Writer rows = new OutputStreamWriter(new GZIPOutputStream(Files.newOutputStream(history)), UTF_8)) {
            for (int job = 1; job <= 1_100_000; job++) {
                rows.write(job + " 10 5 600 1 -1 -1 1 900 -1 1 7 3 -1 -1 -1 -1 -1\n");
            }
        }

        refuses("line 1 is longer than", "simulate", ENDLESS, "--hosts=1", "--cpus-per-host=1");
        refuses("1000000 jobs", "simulate", history.toString(), "--hosts=1", "--cpus-per-host=1");
    }

    @Test
    void aSavedListing() throws Exception {
        refuses("is larger than", "inspect", "--scheduler=pbs", ENDLESS);
        refuses("deep", "inspect", "--scheduler=gridengine", file("deep.xml", "<job_info>" + "<a>".repeat(1_000_000)));
        refuses("nest", "inspect", "--scheduler=slurm", file("deep.json", "{\"jobs\": " + "[".repeat(1_000_000)));
    }

    @Test
    void aCredential() throws Exception {
        refuses("larger than 256 KiB", "agent", "--credential=" + ENDLESS);
    }

    @Test
    void aJournal() throws Exception {
        file("corewarden.yaml", "scheduler: slurm\ndata-dir: data\nexecutor: {slurm: {bin-dir: data}}");

        sparse("data/journal/journal", "corewarden-journal 1\n", 1L << 30);
        refuses("larger than 512 MiB", "restore");
        sparse("data/journal/journal", "", 500L << 20);
        refuses("is not a journal", "restore");
    }

    private void refuses(String cause, String... arguments) throws Exception {
        long began = System.nanoTime();
        try (Program command = Capped.start(directory, arguments)) {
            int exitCode = command.awaitExit();
            String said = command.out() + command.err();
            System.out.printf(
                    "MEASURED %s refused in %.1f s: %s%n",
                    arguments[0],
                    (System.nanoTime() - began) / 1e9,
                    said.strip().replace('\n', ' '));
            assertThat(said)
                    .contains(cause)
                    .doesNotContain("Exception", "OutOfMemory", "\tat ")
                    .hasSizeLessThan(2_000);
            assertThat(exitCode).isBetween(1, 2);
        }
    }

    private String file(String name, String text) throws IOException {
        return Files.writeString(directory.resolve(name), text).toString();
    }

    private void sparse(String name, String beginning, long length) throws IOException {
        Files.createDirectories(directory.resolve(name).getParent());
        try (RandomAccessFile file = new RandomAccessFile(file(name, beginning), "rw")) {
            file.setLength(length);
        }
    }
}
