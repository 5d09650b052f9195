package io.corewarden.executor.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.Job.Placement;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Node;
import io.corewarden.executor.saved.SavedFile;
import io.corewarden.executor.saved.UnreadableListingException;
import io.corewarden.executor.scheduler.Listing;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SavedJsonTest {

    /** In the shape of 24.05 and later. */
    private static final String NEWER = """
            {"jobs": [{"job_id": 7, "user_name": "bob", "user_id": 1002, "job_state": [STATE], "nodes": "n[1-2]",
              "array_job_id": {"set": true, "infinite": false, "number": 5},
              "array_task_id": {"set": true, "infinite": false, "number": 0}, "array_task_string": "",
              "het_job_id": {"set": true, "infinite": false, "number": 0},
              "priority": {"set": true, "infinite": false, "number": 9},
              "cpus": {"set": true, "infinite": false, "number": 6},
              "start_time": {"set": true, "infinite": false, "number": 1798199275},
              "job_resources": {"nodes": {"allocation": [
                {"name": "n1", "cpus": {"count": 4, "used": 0}}, {"name": "n2", "cpus": {"count": 2, "used": 0}}]}}}],
             "errors": [], "warnings": [{"description": "harmless"}]}""";

    @Test
    void bothAnswersOf2205AreReadFromOneFile() throws Exception {
        Listing listing = read(recorded("squeue-22.05.json") + recorded("sinfo-22.05.json"));

        assertThat(listing.problems()).isEmpty();
        assertThat(listing.jobs())
                .extracting(Job::id, Job::user, Job::state, Job::cpus)
                .containsExactly(
                        tuple("2", "alice", JobState.SUSPENDED, 1),
                        tuple("3", "bob", JobState.RUNNING, 7),
                        tuple("5_1", "alice", JobState.RUNNING, 2),
                        tuple("5_[5-19:2%2]", "alice", JobState.QUEUED, 1),
                        tuple("8+1", "carol", JobState.RUNNING, 2),
                        tuple("10", "carol", JobState.HELD, 1));
        assertThat(listing.jobs().get(1).run().placements())
                .containsExactly(new Placement("node01", 2), new Placement("node02", 4), new Placement("node03", 1));
        assertThat(listing.jobs().get(2).run().placements())
                .as("one core of two threads")
                .containsExactly(new Placement("node05", 2));
        assertThat(listing.nodes())
                .extracting(Node::name, Node::cpus, Node::available, Node::queues)
                .containsExactly(
                        tuple("node01", 4, true, List.of("batch", "short")),
                        tuple("node06", 8, false, List.of("batch")),
                        tuple("node07", 8, false, List.of("batch")));
    }

    @Test
    void numbersInObjectsAreReadAndTaskZeroIsATask() throws Exception {
        Job job = read(NEWER.replace("STATE", "\"RUNNING\"")).jobs().get(0);

        assertThat(job).extracting(Job::id, Job::user, Job::cpus).containsExactly("5_0", "bob", 6);
        assertThat(job.run().placements()).containsExactly(new Placement("n1", 4), new Placement("n2", 2));
    }

    @ParameterizedTest
    @CsvSource({
        "PENDING, QUEUED",
        "PENDING REQUEUE_HOLD, HELD",
        "RUNNING SIGNALING, RUNNING",
        "RUNNING CONFIGURING, OTHER",
        "RUNNING POWER_UP_NODE, RUNNING",
        "CANCELLED COMPLETING, OTHER",
        "TIMEOUT, OTHER"
    })
    void aListOfStatesMeansWhatSqueueWouldShow(String words, JobState state) throws Exception {
        Listing listing = read(NEWER.replace("STATE", "\"" + words.replace(" ", "\", \"") + "\""));

        assertThat(listing.jobs()).extracting(Job::state).containsExactly(state);
    }

    @ParameterizedTest
    @CsvSource({"IDLE, true", "IDLE CLOUD POWERED_DOWN, true", "MIXED DRAIN, false", "IDLE NOT_RESPONDING, false"})
    void aNodeTakesJobsOnlyWithFlagsKnownToBeHarmless(String words, boolean available) throws Exception {
        String state = "[\"" + words.replace(" ", "\", \"") + "\"]";

        assertThat(read("{\"nodes\": [{\"name\": \"n1\", \"cpus\": 4, \"state\": " + state + "}]}")
                        .nodes())
                .extracting(Node::available)
                .containsExactly(available);
    }

    @Test
    void oneUnreadableJobIsOneProblem() throws Exception {
        Listing listing = read(recorded("squeue-22.05.json").replace("\"cpus\":7", "\"cpus\":[7]"));

        assertThat(listing.jobs()).hasSize(5);
        assertThat(listing.problems()).singleElement().asString().startsWith("Job 3 is left out");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"errors": [{"error": "Unable to contact slurm controller"}], "jobs": []} | Unable to contact
            {"jobs": [], "errors": [{"description": "Failed to load jobs"}]}         | Failed to load
            {"jobs": [{"job_id": 1, "state": {"current": ["RUNNING"]}}]}             | sacct
            {"partitions": []}                                                       | neither a list of jobs
            {"nodes": {"node01": {}}}                                                | neither a list of jobs
            {"sinfo": []}                                                            | summary
            {"jobs": [{"job_id": 1}                                                  | cut short
            {"jobs": [                                                               | cut short
            {"jobs": []                                                              | cut short
            {"jobs": [oops], "errors": []}                                           | garbled in line 1
            """)
    void anythingElseIsRefusedAndNeverAnEmptyCluster(String text, String cause) {
        assertThatThrownBy(() -> read(text))
                .isInstanceOf(UnreadableListingException.class)
                .hasMessageContainingAll("jobs.json", cause);
    }

    private static Listing read(String text) throws UnreadableListingException {
        return new SavedListings().read(List.of(new SavedFile("jobs.json", text)));
    }

    private static String recorded(String name) throws Exception {
        return Files.readString(Path.of(SavedJsonTest.class.getResource(name).toURI()));
    }
}
