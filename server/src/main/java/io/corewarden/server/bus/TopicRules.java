package io.corewarden.server.bus;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Topic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.TopicConfig;

/** What a topic must be for the services to be right. The rest, such as retention, is the site's to change. */
final class TopicRules {

    private static final List<String> REQUIRED =
            List.of(TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG, TopicConfig.CLEANUP_POLICY_CONFIG);

    record Found(int partitions, Config config) {}

    private TopicRules() {}

    /** Throws one exception that lists all that is wrong. */
    static void check(BusAddress bus, Map<Topic, Found> topics) {
        List<String> problems = new ArrayList<>();
        Found samples = topics.get(Topic.SAMPLES);
        Found allocations = topics.get(Topic.ALLOCATIONS);
        if (samples != null && allocations != null && samples.partitions() != allocations.partitions()) {
            problems.add(("topic %s has %d partitions and %s has %d, so a node's samples would not meet its grants."
                            + " Stop the services and raise the smaller with: kafka-topics.sh --alter --topic %s"
                            + " --partitions %d")
                    .formatted(
                            bus.name(Topic.SAMPLES),
                            samples.partitions(),
                            bus.name(Topic.ALLOCATIONS),
                            allocations.partitions(),
                            bus.name(
                                    samples.partitions() < allocations.partitions()
                                            ? Topic.SAMPLES
                                            : Topic.ALLOCATIONS),
                            Math.max(samples.partitions(), allocations.partitions())));
        }
        topics.forEach((topic, found) -> problems.addAll(problemsOf(topic, bus.name(topic), found)));
        if (!problems.isEmpty()) {
            throw new BusException(String.join("\n", problems));
        }
    }

    private static List<String> problemsOf(Topic topic, String name, Found found) {
        List<String> problems = new ArrayList<>();
        if (topic.partitions(found.partitions()) != found.partitions()) {
            problems.add(("topic %s has %d partitions, and needs one to keep its records in order. Save what you"
                            + " need of it and delete it; it is then made anew.")
                    .formatted(name, found.partitions()));
        }
        for (String key : REQUIRED) {
            String needed = topic.config().getOrDefault(key, "");
            ConfigEntry entry = found.config().get(key);
            String actual = entry == null || entry.value() == null ? "" : entry.value();
            if (!words(actual).equals(words(needed))) {
                problems.add(("topic %s has %s=%s, and needs %s. Set it with: kafka-configs.sh --alter --topic %s"
                                + " --add-config '%s=%s'")
                        .formatted(
                                name,
                                key,
                                actual,
                                needed,
                                name,
                                key,
                                needed.contains(",") ? "[" + needed + "]" : needed));
            }
        }
        return problems;
    }

    private static Set<String> words(String list) {
        return Arrays.stream(list.split(",", -1)).map(String::strip).collect(Collectors.toSet());
    }
}
