package org.example;

import static io.corewarden.testkit.JobSpec.job;
import static org.junit.jupiter.api.Assertions.*;

import io.corewarden.testkit.*;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class DebugQueueTest {
    @Test
    void aUsersSecondJobIsWarnedAndThenStopped() {
        TestCluster cluster = TestCluster.configured("""
                policies:
                  debug-queue:
                    mode: enforce
                    steps: [{after: 1m, do: notify}, {after: 5m, do: terminate}]
                """).withNode("node01", 8).start();
        TestJob first = cluster.submit(job("alice").inQueue("debug"));
        TestJob second = cluster.submit(job("alice").inQueue("debug"));
        TestJob colleague = cluster.submit(job("bob").inQueue("debug"));

        cluster.advance(Duration.ofMinutes(2));
        assertEquals(List.of("notify"), second.actions());

        cluster.advance(Duration.ofMinutes(4));
        assertEquals(List.of(TestJob.Change.TERMINATED), second.changes());
        assertTrue(first.isRunning() && colleague.isRunning());
    }
}
