package io.corewarden.simulator.scenario;

import io.corewarden.simulator.Workload;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/** One story and how it should end. Every duration in it counts from {@code start}. */
public record Scenario(
        String name, Instant start, Duration length, List<Node> nodes, List<Job> jobs, List<Expectation> expected) {

    /** A node, whose agent sends nothing in the {@code silences}. */
    public record Node(String name, int cpus, long memoryBytes, List<Silence> silences) {}

    /** A time without measurements. */
    public record Silence(Duration from, Duration to) {}

    /**
     * Like jobs, {@code count} of them.
     *
     * @param end null if they outlast the scenario
     * @param usage what each does from that time on; it has an entry at zero
     */
    public record Job(
            String name,
            String user,
            int cpus,
            int count,
            @Nullable String queue,
            @Nullable String group,
            @Nullable String account,
            Duration submit,
            @Nullable Duration end,
            NavigableMap<Duration, Workload> usage) {}
}
