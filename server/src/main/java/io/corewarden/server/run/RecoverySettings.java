package io.corewarden.server.run;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Topic;
import io.corewarden.server.bus.BusAdmin;
import io.corewarden.server.bus.ExecutorSeat;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;

/** The Quarkus settings by which the roles get over the loss of a process or a broker. */
final class RecoverySettings {

    private static final String DECISIONS = "mp.messaging.incoming.decisions.";

    private RecoverySettings() {}

    static Map<String, String> of(Launch launch, BusAddress bus, ExecutorSeat seat) {
        Map<String, String> settings = new HashMap<>();
        if (launch.roles().contains(Role.AGGREGATOR)) {
            // The partitions of a dead aggregator, or of a thread that failed, wait this long; by default, 45 s.
            settings.put("kafka-streams.session.timeout.ms", "10000");
            // Streams would take the broker's default, which is one copy, and stop with the broker that holds it.
            settings.put(
                    "kafka-streams.replication.factor",
                    String.valueOf(launch.site().bus().replication().orElseGet(() -> copiesOfSamples(bus))));
        }
        if (launch.roles().contains(Role.EXECUTOR)) {
            // A restarted executor takes its old place at once, and a second one never takes it from the first.
            settings.put(DECISIONS + "group.instance.id", seat.occupant());
            settings.put(DECISIONS + "partition.assignment.strategy", CooperativeStickyAssignor.class.getName());
            settings.put(DECISIONS + "session.timeout.ms", String.valueOf(ExecutorSeat.KEPT_FOR.toMillis()));
            settings.put(DECISIONS + "consumer-rebalance-listener.name", "executor-seat");
            // What is not committed comes again, and only the same journal knows it for a repeat.
            settings.put(DECISIONS + "auto.commit.interval.ms", "1000");
        }
        return settings;
    }

    private static int copiesOfSamples(BusAddress bus) {
        try (BusAdmin admin = BusAdmin.open(bus)) {
            return admin
                    .ask(kafka -> kafka.describeTopics(List.of(bus.name(Topic.SAMPLES)))
                            .allTopicNames())
                    .values()
                    .stream()
                    .flatMap(topic -> topic.partitions().stream())
                    .mapToInt(partition -> partition.replicas().size())
                    .min()
                    .orElse(1);
        }
    }
}
