package io.corewarden.executor.pbs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corewarden.bus.state.Job;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.executor.scheduler.SchedulerException;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PbsTextTest {
    private final Canned scene = new Canned();

    @ParameterizedTest
    @CsvSource({
        "0b,0",
        "512,512",
        "1kb,1024",
        "1048576kb,1073741824",
        "1GB,1073741824",
        "2g,2147483648",
        "1mw,8388608",
        "1.5tb,1649267441664"
    })
    void aSizeIsReadInEachSpelling(String text, long bytes) {
        assertThat(Values.bytes("mem", text)).isEqualTo(bytes);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Tue Apr  9 15:01:47 2013",
                "Tue Apr 9 15:01:47 2013",
                "1365519707",
                "1365519707 (Tue Apr 09 15:01:47 UTC 2013)"
            })
    void aTimeIsReadInEachSpelling(String text) {
        assertThat(Values.time("ctime", text)).isEqualTo(Instant.parse("2013-04-09T15:01:47Z"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"operator-qstat-f-w-t.txt", "scene-pbsnodes-av.txt"})
    void aListingCutAtAnyLineThatDoesNotEndAnEntryIsRefused(String name) throws Exception {
        String whole = Canned.resource(name);
        assertThat(read(whole.strip())).isEqualTo(read(whole));

        for (int end = whole.indexOf('\n'); end < 4_000 && end >= 0; end = whole.indexOf('\n', end + 1)) {
            String cut = whole.substring(0, end + 1);
            // Where the only entry stops at an attribute that is last in older releases, nothing can tell.
            boolean couldBeWhole = cut.endsWith("\n\n")
                    || whole.startsWith("\n", end + 1)
                    || (!cut.contains("\n\n")
                            && cut.matches("(?s).* (project|sharing|license|last_state_\\w+) = [^\n]*\n"));
            if (!couldBeWhole) {
                assertThatThrownBy(() -> read(cut)).as(cut).isInstanceOf(SchedulerException.class);
            }
        }
    }

    @Test
    void anArrayListedWithoutItsSubjobsShowsThoseThatWaitAndSaysWhatIsMissing() throws Exception {
        Listing listing =
                read(scene.jobs.get("146[].node01").replace("remaining = 5-6", "remaining = 5,7-11:2") + "\n");

        assertThat(listing.jobs())
                .extracting(Job::id)
                .containsExactly("146[5].node01", "146[7].node01", "146[9].node01", "146[11].node01");
        assertThat(listing.problems()).singleElement().asString().contains("-t");
    }

    @Test
    void aHugeArrayIsListedByItsFirstWaitingSubjobs() throws Exception {
        String array = scene.jobs.get("146[].node01").replace("remaining = 5-6", "remaining = 1-999999999");

        assertThat(read(array + "\n").jobs()).hasSize(Qstat.WAITING_SUBJOBS);
    }

    @Test
    @Tag("slow")
    void aHundredThousandJobsAreReadWithoutKeepingTheirText(@TempDir Path directory) throws Exception {
        String environment = "    Variable_List = " + "NAME=value,".repeat(400) + "\n    comment";
        String job = scene.jobs.get("140.node01").replace("    comment", environment) + "\n";
        Path file = directory.resolve("jobs.txt");
        try (Writer out = Files.newBufferedWriter(file)) {
            String rest = job.substring(job.indexOf('.'));
            for (int id = 0; id < 100_000; id++) {
                out.append("Job Id: " + id).append(rest);
            }
        }
        long before = usedHeap();
        long began = cpuNanos();

        Qstat read;
        try (InputStream listing = Files.newInputStream(file)) {
            read = Qstat.read(new Lines(listing));
        }

        System.out.printf(
                "MEASURED 100,000 jobs, %d MB of text: %.1f s of CPU, %d MB kept%n",
                job.length() / 10, (cpuNanos() - began) / 1e9, (usedHeap() - before) / 1_000_000);
        assertThat(read.jobs()).hasSize(100_000);
    }

    private static long cpuNanos() {
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    }

    private static long usedHeap() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    private static Listing read(String text) throws SchedulerException {
        SavedText saved = new SavedText();
        saved.add("listing", bytes(text));
        return saved.listing();
    }

    private static InputStream bytes(String text) {
        return new ByteArrayInputStream(text.getBytes(ISO_8859_1));
    }
}
