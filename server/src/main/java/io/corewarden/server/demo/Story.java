package io.corewarden.server.demo;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.json.Json;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.server.bus.Deadline;
import io.corewarden.server.bus.TopicReader;
import io.corewarden.server.run.StartException;
import io.corewarden.simulator.queue.SmallQueue;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Submits the jobs and follows the topics until the greedy one is gone. It decides nothing itself. */
final class Story {

    private static final Duration PATIENCE = Duration.ofMinutes(3);
    private static final Duration POLL = Duration.ofMillis(200);

    private final SmallQueue queue;
    private final RealJobs processes;
    private final Narrator narrator;
    private final PrintWriter data;
    private final Map<String, Part> jobs = new LinkedHashMap<>();
    private final List<Decision> decisions = new ArrayList<>();
    private @Nullable Instant stopped;
    private boolean over;

    Story(SmallQueue queue, RealJobs processes, Narrator narrator, PrintWriter data) {
        this.queue = queue;
        this.processes = processes;
        this.narrator = narrator;
        this.data = data;
    }

    void tell(BusAddress bus, boolean confined) throws IOException, SchedulerException, UnreadableRecordException {
        Part.ALL.forEach(part -> jobs.put(queue.submit(part.user(), part.program(), 1), part));
        queue.dispatch();
        narrator.submitted(jobs, confined, Clock.systemUTC().instant());
        Deadline deadline = Deadline.after(PATIENCE);
        try (TopicReader reader = TopicReader.open(bus, Topic.NODE_USAGE, Topic.DECISIONS, Topic.OUTCOMES)) {
            while (!over) {
                if (deadline.hasPassed()) {
                    throw new StartException(
                            "the greedy job was not stopped in 3 minutes. A job that gets less than half"
                                    + " of its CPU is never blamed, so try again when this machine is less busy.");
                }
                List<TopicReader.Entry> entries = new ArrayList<>(reader.poll(POLL));
                entries.sort(Comparator.comparing(TopicReader.Entry::appended));
                for (TopicReader.Entry entry : entries) {
                    read(entry.message());
                }
            }
        }
        conclude();
    }

    private void read(Message message) throws IOException, UnreadableRecordException {
        if (message.topic() == Topic.DECISIONS) {
            Decision decision = Decision.read(message);
            decisions.add(decision);
            data.println(Json.text(decision));
            narrator.decided(decision);
        } else if (message.topic() == Topic.OUTCOMES) {
            Outcome outcome = Outcome.read(message);
            data.println(Json.text(outcome));
            answered(outcome);
        } else {
            NodeUsage window = Json.read(message, NodeUsage.class);
            if (window.runs().stream().anyMatch(run -> run.coverage() >= 0.5)) {
                narrator.measured(window);
            }
            over |= stopped != null && window.start().isAfter(stopped);
        }
    }

    private void answered(Outcome outcome) throws IOException {
        if (outcome.status() != Outcome.Status.APPLIED) {
            narrator.indent("It was not done (" + outcome.status().label() + "): " + outcome.detail());
        } else if (outcome.action().onlyTells()) {
            narrator.delivered(processes.lastOutput(
                    Objects.requireNonNull(outcome.subject().job())));
        } else if (outcome.action() == Action.TERMINATE) {
            narrator.indent("The queue has ended it, and the executor has confirmed that.");
            stopped = outcome.time();
        }
    }

    /** Claims only what it has checked. */
    private void conclude() {
        jobs.forEach((job, part) -> {
            boolean accused = decisions.stream()
                    .anyMatch(decision -> job.equals(decision.subject().job()));
            if (accused != part.greedy() || processes.isRunning(job) == part.greedy()) {
                throw new StartException(
                        "the story went wrong for job " + job + " of " + part.user() + ". Please report this.");
            }
        });
        narrator.say("Alice was told why, and then her job was stopped. Bob and Carol kept within their grants:"
                + " no decision named their jobs, and both are still running.");
        for (String job : jobs.keySet()) {
            queue.finish(job);
            processes.end(job);
        }
    }
}
