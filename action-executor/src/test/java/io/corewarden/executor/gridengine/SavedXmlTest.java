package io.corewarden.executor.gridengine;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.Job.Placement;
import io.corewarden.bus.state.Node;
import io.corewarden.executor.saved.SavedFile;
import io.corewarden.executor.saved.UnreadableListingException;
import io.corewarden.executor.scheduler.Listing;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SavedXmlTest {

    private static final String POLL = capture("qstat-f-r-gd");

    @TempDir
    Path directory;

    @Test
    void eachJobAndTaskHasItsOwnerStateAndSlots() throws Exception {
        Listing listing = read(POLL);

        assertThat(summary(listing))
                .hasSize(22)
                .contains(
                        "1 alice running 1",
                        "2 alice suspended 1",
                        "3 bob other 1",
                        "4 bob running 3",
                        "6 carol running 3",
                        "7.4 alice suspended 1",
                        "7.13 alice held 1",
                        "8.15 carol queued 1",
                        "9 carol queued 2",
                        "11 bob held 1");
        assertThat(listing.problems()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"qstat-r-array-ranges", "qstat-r-ext-gdt"})
    void otherFormsOfTheListingMeanTheSame(String name) throws Exception {
        assertThat(summary(read(capture(name)))).containsExactlyInAnyOrderElementsOf(summary(read(POLL)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"qstat-f-r-gd", "qstat-r-ext-gdt"})
    void aParallelJobHasItsSlotsOnEachHost(String name) throws Exception {
        assertThat(read(capture(name)).jobs())
                .filteredOn(job -> job.id().equals("4"))
                .flatExtracting(job -> job.run().placements())
                .containsExactlyInAnyOrder(
                        new Placement("node01", 1), new Placement("node02", 1), new Placement("node03", 1));
    }

    @Test
    void aDisabledOrUnreachableHostTakesNoJobs() throws Exception {
        assertThat(read(capture("qhost-q-F")).nodes())
                .extracting(Node::name, Node::cpus, Node::available)
                .containsExactly(tuple("node01", 4, true), tuple("node02", 4, false), tuple("node03", 4, false));
    }

    @Test
    void namesComeBackAsTheyWereGiven() throws Exception {
        assertThat(read(capture("qstat-awkward-names")).jobs())
                .extracting(Job::name)
                .contains("a&b", "a<b>c", "q'u\"o");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"x\1y", "l\u00e9tin\u00e2", "a&b", "&#0;", "]]>", "\u00ef\u00bf\u00bf", "%lt;/job_list&gt;"})
    void noBytesInARequestChangeAnyJob(String bytes) throws Exception {
        String spoilt = POLL.replace(">sparc<", ">" + bytes + "<").replace("name=\"smp\"", "name=\"<" + bytes + "\"");

        assertThat(summary(read(spoilt))).isEqualTo(summary(read(POLL)));
    }

    @Test
    void oneUnreadableJobIsOneProblemAndIsNotTakenForEnded() throws Exception {
        String spoilt = POLL.replace("<tasks>13</tasks>", "<tasks>many</tasks>");

        assertThat(read(spoilt).problems()).containsExactly("Job 7 cannot be read: its tasks are no list of ranges");
        assertThat(read(spoilt).jobs()).hasSize(21);
        assertThatThrownBy(() -> Qstat.parse(spoilt).find(JobId.of("7.13"))).hasMessageContaining("cannot be read");
    }

    @Test
    void aHugeArrayIsListedInPartButEveryTaskCanBeFound() throws Exception {
        String huge = POLL.replace("<tasks>25</tasks>", "<tasks>25-4000000000:1</tasks>");

        assertThat(read(huge).jobs()).hasSize(21 + ListedJob.WAITING_TASKS);
        assertThat(Qstat.parse(huge).find(JobId.of("8.3999999999"))).isPresent();
    }

    @Test
    void aListingThatIsCutShortIsNotASmallerCluster() {
        assertThatThrownBy(() -> read(POLL.substring(0, POLL.length() / 2)))
                .hasMessageContainingAll("listing.xml", "cut short");
    }

    @Test
    void anEntityCannotPullInAFile() throws IOException {
        Path secret = Files.writeString(directory.resolve("secret"), "secret");
        String doctype = "<!DOCTYPE job_info [<!ENTITY x SYSTEM '" + secret.toUri() + "'>]><job_info>&x;</job_info>";

        assertThatThrownBy(() -> read(doctype)).hasMessageContaining("document type");
        assertThatThrownBy(() -> Qstat.parse(doctype)).hasMessageContaining("garbled");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <job_info><cluster_queue_summary><name>all.q</name></cluster_queue_summary></job_info> | qstat -g c
            <?xml version='1.0'?><unknown_jobs ><><ST_name>1</ST_name></></unknown_jobs>           | qstat -j
            <comunication_error/>                                                                  | qmaster
            <qquota_result/>                                                                       | <qquota_result>
            <?xml version='1.0'?><job_in                                                           | cut short
            job-ID prior name user                                                                 | is not XML
            """)
    void anotherKindOfAnswerIsNeverAnEmptyCell(String text, String cause) {
        assertThatThrownBy(() -> read(text)).hasMessageContainingAll("listing.xml", cause);
    }

    static String capture(String name) {
        try (InputStream stream = SavedXmlTest.class.getResourceAsStream(name + ".xml")) {
            return new String(stream.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Listing read(String bytes) throws IOException, UnreadableListingException {
        return new SavedXml()
                .read(List.of(SavedFile.read(Files.writeString(directory.resolve("listing.xml"), bytes, ISO_8859_1))));
    }

    private static List<String> summary(Listing listing) {
        List<String> lines = new ArrayList<>();
        listing.jobs()
                .forEach(job -> lines.add(
                        job.id() + " " + job.user() + " " + job.state().label() + " " + job.cpus()));
        return lines;
    }
}
