package io.corewarden.server.bus;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Topic;
import io.corewarden.server.config.BusSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InvalidReplicationFactorException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Creates the topics that are missing and checks them all. It changes one that exists only when told to. */
public final class Topics {

    private static final int DEFAULT_REPLICATION = 3;

    private final BusAddress bus;
    private final BusAdmin admin;

    private Topics(BusAddress bus, BusAdmin admin) {
        this.bus = bus;
        this.admin = admin;
    }

    /**
     * Several processes may do this at once. The right to create topics is needed only if one is missing.
     *
     * @throws BusException if a topic cannot be made, or is not as the services need it
     */
    public static void ensure(BusAddress bus, BusSettings settings) {
        try (BusAdmin admin = BusAdmin.open(bus)) {
            Topics topics = new Topics(bus, admin);
            topics.createMissing(settings);
            TopicRules.check(bus, topics.awaitAll());
        }
    }

    /** Sets how long decisions, their outcomes and operators' orders are kept. Their room grows with the time. */
    public static void keepDecisions(BusAddress bus, Duration time) {
        try (BusAdmin admin = BusAdmin.open(bus)) {
            Topics topics = new Topics(bus, admin);
            List.of(Topic.DECISIONS, Topic.OUTCOMES, Topic.INTERVENTIONS).forEach(topic -> topics.keep(topic, time));
        }
    }

    private void keep(Topic topic, Duration time) {
        Config config = admin.ask(
                        kafka -> kafka.describeConfigs(List.of(resource(topic))).all())
                .values()
                .iterator()
                .next();
        String millis = Long.toString(time.toMillis());
        if (millis.equals(config.get(TopicConfig.RETENTION_MS_CONFIG).value())) {
            return;
        }
        List<AlterConfigOp> changes = new ArrayList<>(List.of(set(TopicConfig.RETENTION_MS_CONFIG, millis)));
        long room =
                Long.parseLong(config.get(TopicConfig.RETENTION_BYTES_CONFIG).value());
        long usual = Long.parseLong(topic.config().getOrDefault(TopicConfig.RETENTION_BYTES_CONFIG, "0"));
        long needed = usual / topic.retention().toDays() * time.toDays();
        if (room >= 0 && room < needed) {
            changes.add(set(TopicConfig.RETENTION_BYTES_CONFIG, Long.toString(needed)));
        }
        try {
            admin.ask(kafka -> kafka.incrementalAlterConfigs(Map.of(resource(topic), changes))
                    .all());
        } catch (BusException e) {
            if (Failures.isCausedBy(e, AuthorizationException.class)) {
                throw new BusException(
                        "this account may not change how long topic " + bus.name(topic) + " keeps its records. Grant"
                                + " it AlterConfigs, or set retention.ms=" + millis + " there yourself.",
                        e);
            }
            throw e;
        }
    }

    private static AlterConfigOp set(String key, String value) {
        return new AlterConfigOp(new ConfigEntry(key, value), AlterConfigOp.OpType.SET);
    }

    /**
     * Creates nothing.
     *
     * @throws BusException if a topic is missing, or is not as the services need it
     */
    public static void check(BusAddress bus) {
        try (BusAdmin admin = BusAdmin.open(bus)) {
            Map<Topic, TopicRules.Found> found = new Topics(bus, admin).describeExisting();
            for (Topic topic : Topic.values()) {
                if (!found.containsKey(topic)) {
                    throw new BusException("the bus has no topic " + bus.name(topic)
                            + ". Check the cluster's name, and start the server, which creates its topics.");
                }
            }
            TopicRules.check(bus, found);
        }
    }

    private void createMissing(BusSettings settings) {
        Map<Topic, Integer> existing = partitionsOfExisting();
        if (existing.size() == Topic.values().length) {
            return;
        }
        // The two are joined, so one that exists sets the other's count.
        int joined =
                existing.getOrDefault(Topic.SAMPLES, existing.getOrDefault(Topic.ALLOCATIONS, settings.partitions()));
        int replication = settings.replication().orElseGet(() -> Math.min(DEFAULT_REPLICATION, brokers()));
        List<NewTopic> missing = Arrays.stream(Topic.values())
                .filter(topic -> !existing.containsKey(topic))
                .map(topic -> {
                    int spread = topic == Topic.SAMPLES || topic == Topic.ALLOCATIONS ? joined : settings.partitions();
                    return new NewTopic(bus.name(topic), topic.partitions(spread), (short) replication)
                            .configs(topic.config());
                })
                .toList();
        admin.send(kafka -> kafka.createTopics(missing).values())
                .forEach((name, created) -> awaitCreation(name, created, replication));
    }

    private int brokers() {
        return admin.ask(kafka -> kafka.describeCluster().nodes()).size();
    }

    private void awaitCreation(String name, KafkaFuture<Void> created, int replication) {
        try {
            admin.answer(created);
        } catch (BusException e) {
            if (Failures.isCausedBy(e, AuthorizationException.class)) {
                throw new BusException(
                        "topic " + name + " is missing, and this account may not create it. Grant it Create on the"
                                + " topics that begin with " + Topic.prefix(bus.cluster())
                                + " or create them as docs/bus.md lists them.",
                        e);
            }
            if (Failures.isCausedBy(e, InvalidReplicationFactorException.class)) {
                throw new BusException(
                        "Kafka has too few brokers for " + replication + " copies of topic " + name
                                + ". Lower bus.replication, or start more brokers.",
                        e);
            }
            if (!Failures.isCausedBy(e, TopicExistsException.class)) {
                throw e;
            }
        }
    }

    /** Brokers learn of a new topic a moment after it is made. */
    private Map<Topic, TopicRules.Found> awaitAll() {
        Deadline deadline = Deadline.after(BusAdmin.ANSWER_TIME);
        while (true) {
            Map<Topic, TopicRules.Found> found = describeExisting();
            if (found.size() == Topic.values().length) {
                return found;
            }
            if (!deadline.pauseForRetry()) {
                throw new BusException("the topics were created, but the bus at " + bus.servers()
                        + " does not show them all. Check the health of its brokers, and try again.");
            }
        }
    }

    private Map<Topic, TopicRules.Found> describeExisting() {
        Map<Topic, Integer> partitions = partitionsOfExisting();
        List<ConfigResource> resources =
                partitions.keySet().stream().map(this::resource).toList();
        Map<ConfigResource, KafkaFuture<Config>> configs =
                admin.send(kafka -> kafka.describeConfigs(resources).values());
        Map<Topic, TopicRules.Found> found = new EnumMap<>(Topic.class);
        partitions.forEach((topic, count) -> Optional.ofNullable(configs.get(resource(topic)))
                .flatMap(config -> ifItExists(topic, config))
                .ifPresent(config -> found.put(topic, new TopicRules.Found(count, config))));
        return found;
    }

    private Map<Topic, Integer> partitionsOfExisting() {
        List<String> names = Arrays.stream(Topic.values()).map(bus::name).toList();
        Map<String, KafkaFuture<TopicDescription>> described =
                admin.send(kafka -> kafka.describeTopics(names).topicNameValues());
        Map<Topic, Integer> partitions = new EnumMap<>(Topic.class);
        for (Topic topic : Topic.values()) {
            Optional.ofNullable(described.get(bus.name(topic)))
                    .flatMap(description -> ifItExists(topic, description))
                    .ifPresent(description ->
                            partitions.put(topic, description.partitions().size()));
        }
        return partitions;
    }

    private <T> Optional<T> ifItExists(Topic topic, KafkaFuture<T> answer) {
        try {
            return Optional.of(admin.answer(answer));
        } catch (BusException e) {
            if (Failures.isCausedBy(e, UnknownTopicOrPartitionException.class)) {
                return Optional.empty();
            }
            if (Failures.isCausedBy(e, AuthorizationException.class)) {
                throw new BusException(
                        "this account may not look at topic " + bus.name(topic) + ". Grant it Describe and"
                                + " DescribeConfigs on the topics that begin with " + Topic.prefix(bus.cluster()),
                        e);
            }
            throw e;
        }
    }

    private ConfigResource resource(Topic topic) {
        return new ConfigResource(ConfigResource.Type.TOPIC, bus.name(topic));
    }
}
