package io.corewarden.server.history;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Topic;
import io.corewarden.bus.json.Json;
import io.corewarden.bus.usage.UserUsage;
import io.corewarden.console.answer.Intervention;
import io.corewarden.console.answer.Report;
import io.corewarden.console.model.Reporter;
import io.corewarden.server.bus.TopicReader;
import java.time.Instant;
import java.util.OptionalInt;
import java.util.function.Consumer;

/** Reads a period from the topics, and sums it up. */
public final class Reports {
    private Reports() {}

    public static Report read(BusAddress bus, Instant since, Instant now, Consumer<String> notes) {
        Reporter reporter = new Reporter();
        try (DecisionLog log =
                DecisionLog.open(bus, new DecisionLog.Query(since, any -> true, OptionalInt.empty()), notes)) {
            log.readPast(rows -> rows.forEach(row -> reporter.add(row.summary())));
        }
        try (TopicReader reader = TopicReader.open(bus, Topic.USER_USAGE, Topic.INTERVENTIONS)) {
            reader.seek(since);
            reader.readToEnd(new PassedOver(notes).guarding(entry -> {
                if (entry.message().topic() == Topic.USER_USAGE) {
                    reporter.add(Json.read(entry.message(), UserUsage.class));
                } else {
                    reporter.add(Json.read(entry.message(), Intervention.class));
                }
            }));
        }
        return reporter.report(bus.cluster(), since, now);
    }
}
