package io.corewarden.server.broker;

import static io.corewarden.server.bus.Clients.keys;
import static io.corewarden.server.bus.Clients.send;
import static io.corewarden.server.bus.Clients.text;
import static io.corewarden.server.bus.Clients.with;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Topic;
import io.corewarden.server.bus.BusAdmin;
import io.corewarden.server.bus.Clients;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.errors.GroupAuthorizationException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.TransactionalIdAuthorizationException;

/** Tries what a client may do, on whichever Kafka it has an account. */
public final class ClientRights {

    private ClientRights() {}

    public static void assertExactly(ClientRole role, BusAddress client) throws Exception {
        for (Topic topic : Topic.values()) {
            if (role.writable().contains(topic)) {
                send(client, text(topic, "allowed"));
            } else {
                assertCannotWrite(client, topic);
            }
            if (role.readable().contains(topic)) {
                keys(client, topic);
            } else {
                assertCannotRead(client, topic);
            }
        }
        assertCannotActAsTheServices(role, client);
    }

    public static void assertCannotWrite(BusAddress client, Topic topic) {
        // An idempotent producer with no right to write is stopped before it names a topic.
        BusAddress simple = with(client, "enable.idempotence", "false");
        assertThatThrownBy(() -> send(simple, text(topic, "forged")))
                .as(topic.shortName())
                .hasRootCauseInstanceOf(TopicAuthorizationException.class);
    }

    static void assertCannotRead(BusAddress client, Topic topic) {
        assertThatThrownBy(() -> keys(client, topic)).as(topic.shortName()).hasMessageContaining("denied access");
    }

    static void assertCannotActAsTheServices(ClientRole role, BusAddress client) {
        String theirs = Topic.prefix(client.cluster()) + "executor";
        try (KafkaConsumer<String, byte[]> consumer = Clients.consumer(with(client, "group.id", theirs))) {
            consumer.subscribe(List.of(client.name(role.reads() ? Topic.DECISIONS : Topic.SAMPLES)));
            assertThatThrownBy(() -> consumer.poll(Duration.ofMinutes(1)))
                    .isInstanceOf(GroupAuthorizationException.class);
        }
        try (KafkaProducer<String, byte[]> producer = Clients.producer(with(client, "transactional.id", theirs))) {
            assertThatThrownBy(producer::initTransactions).isInstanceOf(TransactionalIdAuthorizationException.class);
        }
        try (BusAdmin admin = BusAdmin.open(client)) {
            NewTopic topic = new NewTopic(theirs, 1, (short) 1);
            assertThatThrownBy(() -> admin.ask(
                            kafka -> kafka.createTopics(List.of(topic)).all()))
                    .hasMessageContaining("denied access");
        }
        assertThatThrownBy(() -> Accounts.enroll(client, ClientRole.READER, null))
                .hasMessageContaining("denied access");
        assertThatThrownBy(() -> Accounts.list(client)).hasMessageContaining("denied access");
    }
}
