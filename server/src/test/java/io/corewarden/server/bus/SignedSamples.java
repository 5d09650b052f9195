package io.corewarden.server.bus;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.sample.SampleKey;
import io.corewarden.server.broker.SigningSecretFile;
import io.corewarden.server.config.Site;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.RecordMetadata;

/** Plays a fleet of agents, for a test whose samples a real aggregator must believe. */
public final class SignedSamples {

    private SignedSamples() {}

    /** As {@link Clients#send}, but signs those that are samples. */
    public static void send(Site site, BusAddress bus, Message... messages) throws Exception {
        SigningSecretFile secrets = SigningSecretFile.of(site);
        secrets.makeIfMissing();
        send(secrets.read().keyFor(bus.cluster(), null), bus, messages);
    }

    public static void send(SampleKey key, BusAddress bus, Message... messages) throws Exception {
        try (KafkaProducer<String, byte[]> producer = Clients.producer(bus)) {
            int partitions = producer.partitionsFor(bus.name(Topic.SAMPLES)).size();
            List<Future<RecordMetadata>> sent = Stream.of(messages)
                    .map(message -> message.topic() == Topic.SAMPLES
                            ? key.record(bus.cluster(), message, partitions, System.currentTimeMillis())
                            : message.toRecord(bus.cluster()))
                    .map(producer::send)
                    .toList();
            for (Future<RecordMetadata> acknowledgement : sent) {
                acknowledgement.get();
            }
        }
    }
}
