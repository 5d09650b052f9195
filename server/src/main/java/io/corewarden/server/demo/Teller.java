package io.corewarden.server.demo;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.UnreadableRecordException;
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
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Runs the stories in turn: keeps the queue going, and passes on what the topics say. */
record Teller(SmallQueue queue, PrintWriter data) {

    private static final Duration PATIENCE = Duration.ofMinutes(3);
    private static final Duration POLL = Duration.ofMillis(200);

    void tell(BusAddress bus, List<Story> stories) throws IOException, SchedulerException, UnreadableRecordException {
        try (TopicReader reader = TopicReader.open(bus, Topic.NODE_USAGE, Topic.DECISIONS, Topic.OUTCOMES)) {
            for (Story story : stories) {
                story.begin();
                follow(reader, story);
                story.conclude();
            }
        }
    }

    private void follow(TopicReader reader, Story story)
            throws IOException, SchedulerException, UnreadableRecordException {
        Deadline deadline = Deadline.after(PATIENCE);
        while (!story.isOver()) {
            if (deadline.hasPassed()) {
                throw new StartException(story.whyNotOver());
            }
            queue.dispatch();
            List<TopicReader.Entry> entries = new ArrayList<>(reader.poll(POLL));
            entries.sort(Comparator.comparing(TopicReader.Entry::appended));
            for (TopicReader.Entry entry : entries) {
                read(entry.message(), story);
            }
        }
    }

    private void read(Message message, Story story) throws IOException, UnreadableRecordException {
        if (message.topic() == Topic.DECISIONS) {
            Decision decision = Decision.read(message);
            data.println(Json.text(decision));
            story.decided(decision);
        } else if (message.topic() == Topic.OUTCOMES) {
            Outcome outcome = Outcome.read(message);
            data.println(Json.text(outcome));
            story.answered(outcome);
        } else {
            story.measured(Json.read(message, NodeUsage.class));
        }
    }
}
