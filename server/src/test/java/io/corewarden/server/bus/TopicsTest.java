package io.corewarden.server.bus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Credential;
import io.corewarden.bus.Topic;
import io.corewarden.server.broker.Accounts;
import io.corewarden.server.broker.ClientRole;
import io.corewarden.server.broker.PlainKafka;
import io.corewarden.server.broker.SharedBroker;
import io.corewarden.server.config.BusSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(SharedBroker.Extension.class)
class TopicsTest {

    private static PlainKafka kafka;

    @BeforeAll
    static void start(@TempDir Path directory) {
        kafka = PlainKafka.start(directory);
    }

    @AfterAll
    static void stop() {
        kafka.close();
    }

    private static BusSettings spreadOver(int partitions) {
        return new BusSettings.External(kafka.servers(), Map.of(), partitions, OptionalInt.empty());
    }

    private static void create(BusAddress bus, Topic topic, int partitions, Map<String, String> config) {
        NewTopic made = new NewTopic(bus.name(topic), partitions, (short) 1).configs(config);
        try (BusAdmin admin = BusAdmin.open(bus)) {
            admin.ask(client -> client.createTopics(List.of(made)).all());
        }
        await().atMost(Duration.ofMinutes(1)).ignoreExceptions().until(() -> partitions(bus, topic) == partitions);
    }

    private static int partitions(BusAddress bus, Topic topic) {
        try (BusAdmin admin = BusAdmin.open(bus)) {
            return admin.ask(client ->
                            client.describeTopics(List.of(bus.name(topic))).allTopicNames())
                    .get(bus.name(topic))
                    .partitions()
                    .size();
        }
    }

    @Test
    void rolesThatRaceToCreateTheTopicsAllSucceed() throws Exception {
        BusAddress bus = kafka.address("race");
        Runnable role = () -> Topics.ensure(bus, spreadOver(2));
        ExecutorService roles = Executors.newFixedThreadPool(3);
        try {
            for (Future<Object> done : roles.invokeAll(Collections.nCopies(3, Executors.callable(role)))) {
                done.get();
            }
        } finally {
            roles.shutdown();
        }

        assertThat(partitions(bus, Topic.SAMPLES)).isEqualTo(2);
        assertThat(partitions(bus, Topic.DECISIONS)).isEqualTo(1);
    }

    @Test
    void allocationsFollowTheSamplesThatExist() {
        BusAddress bus = kafka.address("follow");
        create(bus, Topic.SAMPLES, 2, Topic.SAMPLES.config());

        Topics.ensure(bus, spreadOver(1));

        assertThat(partitions(bus, Topic.ALLOCATIONS)).isEqualTo(2);
    }

    @Test
    void everyUnfitTopicIsRefusedWithItsCure() {
        BusAddress bus = kafka.address("unfit");
        create(bus, Topic.SAMPLES, 2, Map.of());
        create(bus, Topic.ALLOCATIONS, 1, Topic.ALLOCATIONS.config());
        create(bus, Topic.DECISIONS, 2, Topic.DECISIONS.config());
        create(bus, Topic.CLUSTER_STATE, 1, Topic.DECISIONS.config());

        assertThatThrownBy(() -> Topics.ensure(bus, spreadOver(1)))
                .hasMessageContainingAll(
                        "--topic corewarden.unfit.allocations --partitions 2",
                        "--topic corewarden.unfit.samples --add-config 'message.timestamp.type=LogAppendTime'",
                        "corewarden.unfit.decisions has 2 partitions, and needs one",
                        "--topic corewarden.unfit.cluster-state --add-config 'cleanup.policy=[compact,delete]'");
    }

    @Test
    void moreCopiesThanBrokersAreRefused() {
        BusSettings settings = new BusSettings.External(kafka.servers(), Map.of(), 1, OptionalInt.of(3));

        assertThatThrownBy(() -> Topics.ensure(kafka.address("copies"), settings))
                .hasMessageContaining("Lower bus.replication");
    }

    @Test
    void anAccountThatMayNotCreateTopicsWorksOnceTheyExist(SharedBroker shared) {
        BusAddress services = shared.address("modest");
        Credential modest = Accounts.enroll(services, ClientRole.AGENT, null);
        assertThatThrownBy(() -> Topics.ensure(modest.bus(), shared.settings()))
                .hasMessageContaining("Grant it Describe and DescribeConfigs");

        ResourcePattern all = new ResourcePattern(ResourceType.TOPIC, Topic.prefix("modest"), PatternType.PREFIXED);
        List<AclBinding> rights = List.of(AclOperation.DESCRIBE, AclOperation.DESCRIBE_CONFIGS).stream()
                .map(operation -> new AclBinding(
                        all,
                        new AccessControlEntry(
                                "User:" + Accounts.userOf(modest), "*", operation, AclPermissionType.ALLOW)))
                .toList();
        try (BusAdmin admin = BusAdmin.open(services)) {
            admin.ask(client -> client.createAcls(rights).all());
        }
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThatThrownBy(() -> Topics.ensure(modest.bus(), shared.settings()))
                        .hasMessageContaining("is missing, and this account may not create it"));

        Topics.ensure(services, shared.settings());
        Topics.ensure(modest.bus(), shared.settings());
    }
}
