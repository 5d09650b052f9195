package io.corewarden.executor.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Node;
import io.corewarden.executor.saved.SavedFile;
import io.corewarden.executor.saved.UnreadableListingException;
import io.corewarden.executor.scheduler.Listing;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SavedListingsTest {

    @Test
    void aRecordedClusterIsUnderstoodWhicheverFileComesFirst() throws Exception {
        Listing listing = new SavedListings().read(List.of(recorded("sinfo.txt"), recorded("squeue.txt")));

        assertThat(listing.problems()).isEmpty();
        assertThat(listing.jobs())
                .hasSize(17)
                .extracting(Job::id, Job::user, Job::state, Job::cpus)
                .contains(
                        tuple("2", "alice", JobState.SUSPENDED, 1),
                        tuple("3", "bob", JobState.RUNNING, 7),
                        tuple("5_1", "alice", JobState.RUNNING, 2),
                        tuple("5_[5-19:2%2]", "alice", JobState.QUEUED, 1),
                        tuple("8+1", "carol", JobState.RUNNING, 2),
                        tuple("10", "carol", JobState.HELD, 1),
                        tuple("13", "carol", JobState.QUEUED, 4));
        assertThat(listing.jobs().get(4).run())
                .extracting(Job.Run::id, Job.Run::localId)
                .containsExactly("0-1798199275", "6");
        assertThat(listing.nodes())
                .hasSize(7)
                .extracting(Node::name, Node::cpus, Node::available, Node::queues)
                .contains(
                        tuple("node01", 4, true, List.of("batch", "short")),
                        tuple("node06", 8, false, List.of("batch")),
                        tuple("node07", 8, false, List.of("batch")));
    }

    @Test
    void aTableWhoseLastLineEndWasDroppedIsWhole() throws Exception {
        String clean = recorded("squeue.txt").text();

        assertThat(read(clean.strip())).isEqualTo(read(clean));
    }

    @Test
    void aShortenedListOfTasksAndARelativeTimeLoseNoJob() throws Exception {
        Listing listing = read("""
                JOBID|USER|STATE|CPUS|START_TIME|NODELIST|
                36_[1,4,7,10,1|bob|PENDING|2|N/A||
                37|bob|RUNNING|4|Ystday 20:14|n1|
                """);

        assertThat(listing.jobs())
                .extracting(Job::id, Job::cpus)
                .containsExactly(tuple("36_[1,4,7,10,1...]", 2), tuple("37", 4));
    }

    @Test
    void paddedColumnsAreRead() throws Exception {
        Listing listing = read("""
                JOBID     USER      STATE     CPUS      NODELIST  START_TIME
                12        bob       RUNNING   4         n1        2026-03-02T09:00:00
                13        bob       PENDING   2                   N/A
                """);

        assertThat(listing.jobs()).extracting(Job::id, Job::cpus).containsExactly(tuple("12", 4), tuple("13", 2));
    }

    @Test
    void oneBadRowIsOneProblemAndABarInTheFeaturesIsNone() throws Exception {
        Listing listing =
                read("JOBID|FEATURES|USER|STATE|CPUS|\n1|fast|big|bob|PENDING|4|\n2|bob|\n3||bob|PENDING|x|\n");

        assertThat(listing.jobs()).extracting(Job::id, Job::user, Job::cpus).containsExactly(tuple("1", "bob", 4));
        assertThat(listing.problems()).hasSize(2);
    }

    @Test
    void namesAreReadOnlyBetweenTerminatorsThatAreWords() throws Exception {
        Listing listing = read("JOBID@k3@NAME@k3@USER@k3@STATE@k3@CPUS@k3@\n1@k3@x\n2|y@k3@bob@k3@PENDING@k3@4@k3@\n");

        assertThat(listing.jobs()).extracting(Job::name).containsExactly("x?2|y");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            value = {
                "JobId=1 JobName=x                       ~ begins with a header",
                "1|bob|RUNNING|4|                        ~ begins with a header",
                "JOBID PARTITION NAME USER ST TIME/      ~ has no column STATE",
                "JOBID|NAME|USER|STATE|CPUS|/            ~ can forge rows",
                "JOBID|MAIL_USER|USER|STATE|CPUS|/       ~ can forge rows",
                "JOBID|USER|STATE|CPUS|                  ~ is cut short",
                "JOBID|USER|STATE|CPUS|/1|bob|           ~ is cut short",
                "JOBID USER STATE CPUS/1     bob         ~ is cut short",
                "JOBID|USER|STATE|CPUS|/1|bob|RUNNING|1  ~ is cut short",
                "NODELIST|CPUS|/n[1-4]|8|                ~ without -N"
            })
    void anythingElseIsRefusedWithItsCause(String text, String cause) {
        assertThatThrownBy(() -> read(text.replace('/', '\n')))
                .isInstanceOf(UnreadableListingException.class)
                .hasMessageContainingAll("listing.txt", cause);
    }

    private static Listing read(String text) throws UnreadableListingException {
        return new SavedListings().read(List.of(new SavedFile("listing.txt", text)));
    }

    private static SavedFile recorded(String name) throws Exception {
        return SavedFile.read(Path.of(SavedListingsTest.class.getResource(name).toURI()));
    }
}
