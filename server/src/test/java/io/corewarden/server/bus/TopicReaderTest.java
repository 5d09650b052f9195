package io.corewarden.server.bus;

import static io.corewarden.server.bus.Clients.keys;
import static io.corewarden.server.bus.Clients.send;
import static io.corewarden.server.bus.Clients.text;
import static io.corewarden.server.bus.Clients.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Topic;
import io.corewarden.server.broker.SharedBroker;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedBroker.Extension.class)
class TopicReaderTest {

    private static BusAddress bus;

    @BeforeAll
    static void makeTopics(SharedBroker shared) {
        bus = shared.withTopics("reader");
    }

    @Test
    void aTransactionsRecordsAndOffsetsAreSeenOnlyIfItCommits() throws Exception {
        TopicPartition input = new TopicPartition(bus.name(Topic.SAMPLES), 0);
        try (KafkaProducer<String, byte[]> producer = Clients.producer(with(bus, "transactional.id", "t"));
                KafkaConsumer<String, byte[]> consumer = Clients.consumer(with(bus, "group.id", "g"))) {
            producer.initTransactions();
            producer.beginTransaction();
            producer.send(text(Topic.DECISIONS, "aborted").toRecord("reader")).get();
            producer.abortTransaction();
            producer.beginTransaction();
            producer.send(text(Topic.DECISIONS, "committed").toRecord("reader")).get();
            producer.sendOffsetsToTransaction(Map.of(input, new OffsetAndMetadata(7)), consumer.groupMetadata());
            producer.commitTransaction();

            await().atMost(Duration.ofMinutes(1))
                    .untilAsserted(() -> assertThat(keys(bus, Topic.DECISIONS)).containsExactly("committed"));
            assertThat(consumer.committed(Set.of(input)).get(input).offset()).isEqualTo(7);
        }
    }

    @Test
    void itReadsFromATimeAndThenFollows() throws Exception {
        send(bus, text(Topic.OUTCOMES, "old"));
        Instant later = Instant.now().plusMillis(1);
        await().until(() -> Instant.now().isAfter(later));
        send(bus, text(Topic.OUTCOMES, "recent"));
        List<String> read = new ArrayList<>();

        try (TopicReader reader = TopicReader.open(bus, Topic.OUTCOMES, Topic.CONTROL)) {
            reader.seek(later);
            reader.readToEnd(entry -> read.add(entry.message().key()));
            assertThat(read).containsExactly("recent");

            send(bus, text(Topic.CONTROL, "new"));
            assertThat(reader.poll(Duration.ofMinutes(1)))
                    .map(entry -> entry.message().key())
                    .containsExactly("new");
        }
    }

    @Test
    void aMissingTopicIsNamedAndNotCreated(SharedBroker shared) {
        assertThatThrownBy(() -> keys(shared.address("nowhere"), Topic.DECISIONS))
                .hasMessageContaining("has no topic corewarden.nowhere.decisions");
    }

    @Test
    void aMistypedLoginIsNotQuoted() {
        BusAddress mistyped = with(bus, "sasl.jaas.config", "Module required username=\"a\" hunter2;");

        assertThatThrownBy(() -> keys(mistyped, Topic.DECISIONS))
                .hasMessageContaining("sasl.jaas.config")
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }
}
