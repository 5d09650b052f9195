package io.corewarden.server.bus;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Kafka's ordinary clients, for tests. */
public final class Clients {

    private Clients() {}

    /** The same bus with one property changed. */
    public static BusAddress with(BusAddress bus, String key, String value) {
        Map<String, String> properties = new HashMap<>(bus.properties());
        properties.put(key, value);
        return new BusAddress(bus.cluster(), properties);
    }

    public static KafkaProducer<String, byte[]> producer(BusAddress bus) {
        return new KafkaProducer<>(bus.clientConfig(), new StringSerializer(), new ByteArraySerializer());
    }

    public static KafkaConsumer<String, byte[]> consumer(BusAddress bus) {
        return new KafkaConsumer<>(bus.clientConfig(), new StringDeserializer(), new ByteArrayDeserializer());
    }

    public static Message text(Topic topic, String text) {
        return new Message(topic, text, text.getBytes(UTF_8), Map.of());
    }

    /** Returns once the broker has them all. */
    public static void send(BusAddress bus, Message... messages) throws Exception {
        try (KafkaProducer<String, byte[]> producer = producer(bus)) {
            List<Future<RecordMetadata>> sent = Stream.of(messages)
                    .map(message -> producer.send(message.toRecord(bus.cluster())))
                    .toList();
            for (Future<RecordMetadata> acknowledgement : sent) {
                acknowledgement.get();
            }
        }
    }

    public static List<String> keys(BusAddress bus, Topic topic) {
        return TopicReader.readAll(bus, topic).stream().map(Message::key).toList();
    }
}
