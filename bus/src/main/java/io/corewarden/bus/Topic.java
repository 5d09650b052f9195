package io.corewarden.bus;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.config.TopicConfig;

/** Every topic, with how long and how much it keeps. */
public enum Topic {
    DECISIONS("decisions", Layout.LOG, 90, 1024),
    OUTCOMES("outcomes", Layout.LOG, 90, 1024),
    NODE_USAGE("node-usage", Layout.SPREAD, 7, 512),
    JOB_USAGE("job-usage", Layout.SPREAD, 30, 512),
    USER_USAGE("user-usage", Layout.SPREAD, 90, 128),
    PROPOSALS("proposals", Layout.LOG, 1, 64),
    SAMPLES("samples", Layout.SPREAD, 1, 512),
    ALLOCATIONS("allocations", Layout.SPREAD, 1, 128),
    CLUSTER_STATE("cluster-state", Layout.REFRESHED_TABLE, 1, 1024),
    CONTROL("control", Layout.TABLE, 0, 0),
    ENGINE_STATE("engine-state", Layout.TABLE, 0, 0),
    SHARES("shares", Layout.LOG, 90, 512),
    INTERVENTIONS("interventions", Layout.LOG, 90, 64),
    DEAD_LETTERS("dead-letters", Layout.LOG, 14, 64);

    /** The most that one record may hold, on any topic. */
    public static final int MAX_RECORD_BYTES = 1 << 20;

    private static final long MIB = 1 << 20;

    private enum Layout {
        /** One partition, so that everything has one order. */
        LOG,
        /** Partitioned by key. */
        SPREAD,
        /** One partition that keeps the last value of each key until its writer deletes it. */
        TABLE,
        /** A table whose writer repeats all of it regularly, so forgotten keys may age out. */
        REFRESHED_TABLE
    }

    private final String shortName;
    private final Layout layout;
    private final int retentionDays;
    private final int mibPerPartition;

    Topic(String shortName, Layout layout, int retentionDays, int mibPerPartition) {
        this.shortName = shortName;
        this.layout = layout;
        this.retentionDays = retentionDays;
        this.mibPerPartition = mibPerPartition;
    }

    /** What the names of all of a cluster's topics, consumer groups and transactional ids begin with. */
    public static String prefix(String cluster) {
        return "corewarden." + cluster + ".";
    }

    /** How long a new topic keeps a record, unless it fills up first. */
    public Duration retention() {
        return Duration.ofDays(retentionDays);
    }

    public String shortName() {
        return shortName;
    }

    public String nameIn(String cluster) {
        return prefix(cluster) + shortName;
    }

    /** Whether operators may build on it. */
    public boolean isPublic() {
        return switch (this) {
            case DECISIONS, OUTCOMES, NODE_USAGE, JOB_USAGE, USER_USAGE, PROPOSALS -> true;
            case SAMPLES, ALLOCATIONS, CLUSTER_STATE, CONTROL, ENGINE_STATE, SHARES, INTERVENTIONS, DEAD_LETTERS ->
                false;
        };
    }

    /** Its partitions, at a site that spreads keyed topics over {@code spread}. */
    public int partitions(int spread) {
        return layout == Layout.SPREAD ? spread : 1;
    }

    /** The Kafka settings it is created with. */
    public Map<String, String> config() {
        Map<String, Object> config = new HashMap<>();
        config.put(TopicConfig.MAX_MESSAGE_BYTES_CONFIG, MAX_RECORD_BYTES);
        // Windows and replays go by the broker's time, so no writer's clock matters.
        config.put(TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG, "LogAppendTime");
        // Kafka neither deletes nor compacts the open segment, so it must be small and young.
        config.put(TopicConfig.SEGMENT_BYTES_CONFIG, 32 * MIB);
        config.put(TopicConfig.SEGMENT_MS_CONFIG, Duration.ofDays(1).toMillis());
        config.put(
                TopicConfig.CLEANUP_POLICY_CONFIG,
                switch (layout) {
                    case LOG, SPREAD -> "delete";
                    case TABLE -> "compact";
                    case REFRESHED_TABLE -> "compact,delete";
                });
        if (layout != Layout.TABLE) {
            config.put(TopicConfig.RETENTION_MS_CONFIG, retention().toMillis());
            config.put(TopicConfig.RETENTION_BYTES_CONFIG, mibPerPartition * MIB);
        }
        if (layout == Layout.TABLE || layout == Layout.REFRESHED_TABLE) {
            config.put(
                    TopicConfig.MAX_COMPACTION_LAG_MS_CONFIG,
                    Duration.ofHours(1).toMillis());
        }
        Map<String, String> text = new HashMap<>();
        config.forEach((key, value) -> text.put(key, value.toString()));
        return Map.copyOf(text);
    }
}
