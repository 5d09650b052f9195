package io.corewarden.server.demo;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.json.Json;
import io.corewarden.bus.sample.SampleKey;
import io.corewarden.server.broker.ClientRole;
import io.corewarden.server.broker.Enrolment;
import io.corewarden.server.bus.TopicReader;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.Site;
import io.corewarden.simulator.campus.Campus;
import io.corewarden.simulator.queue.SmallQueue;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** A simulated cluster under the real services: its samples go to the real topics, and the executor acts on its queue. */
final class Crowd implements Show {

    static final String SETTINGS = """
            usage: {window: 10s, roll-up: 30s}
            executor: {poll-interval: 3s}
            policies:
              overuse:
                mode: enforce
                steps: [{after: 20s, do: notify}, {after: 5m, do: terminate}]
              capacity: {mode: enforce, settle: 10s, steps: [{after: 5s, do: notify}]}
              fair-share: {mode: enforce, wait: 15s}
              stray: {mode: observe, steps: [{after: 20s, do: notify}]}
            """;

    private static final Duration SAMPLE_INTERVAL = Duration.ofSeconds(5);
    private static final Duration LONGEST_SAMPLE = Duration.ofSeconds(30);
    private static final Duration POLL = Duration.ofMillis(100);

    /** The codes of the three stories, and of a stray. */
    private static final Set<String> SIGHTS = Set.of("uses-more", "cores-counted", "under-share", "outside-any-job");

    private final Workspace workspace;
    private final Narrator narrator;
    private final Campus campus;
    private final List<Message> backstory;
    private final Set<String> unseen = new HashSet<>(SIGHTS);

    Crowd(int nodes, Workspace workspace, Narrator narrator) {
        narrator.introduce(
                "a busy cluster of " + nodes + " nodes",
                "The nodes, users and jobs are simulated, as are their last three hours. Kafka and the services are"
                        + " real, and act on them with short timings: pause, exempt and recall all work.");
        this.workspace = workspace;
        this.narrator = narrator;
        this.campus = new Campus(nodes, Clock.systemUTC());
        this.backstory = new ArrayList<>(campus.warmUp());
    }

    @Override
    public SmallQueue queue() {
        return campus.queue();
    }

    @Override
    public void play(BusAddress bus, Audience audience)
            throws UnreadableRecordException, InterruptedException, ExecutionException {
        Map<String, Object> config = bus.clientConfig();
        config.put(ProducerConfig.LINGER_MS_CONFIG, 50);
        config.put(ProducerConfig.BATCH_SIZE_CONFIG, 256 << 10);
        config.put(ProducerConfig.BUFFER_MEMORY_CONFIG, 4 << 20);
        Producer<String, byte[]> producer =
                new KafkaProducer<>(config, new StringSerializer(), new ByteArraySerializer());
        try (TopicReader reader = TopicReader.open(bus, Topic.DECISIONS, Topic.OUTCOMES)) {
            SampleKey key = fleetKey();
            int partitions = producer.partitionsFor(bus.name(Topic.SAMPLES)).size();
            send(backstory, message -> message.toRecord(bus.cluster()), producer);
            backstory.clear();
            narrator.invite("The console is filling. This link logs you in:", audience.link());
            narrator.begin("The first of each kind", Map.of(), Narrator.Figures.USED);
            Instant sampled = Instant.now().minus(SAMPLE_INTERVAL);
            while (!(audience.once() && unseen.isEmpty())) {
                Duration elapsed = Duration.between(sampled, Instant.now());
                if (elapsed.compareTo(SAMPLE_INTERVAL) >= 0) {
                    sampled = sampled.plus(elapsed);
                    send(
                            campus.step(Collections.min(List.of(elapsed, LONGEST_SAMPLE))),
                            sample -> key.record(bus.cluster(), sample, partitions, System.currentTimeMillis()),
                            producer);
                }
                for (TopicReader.Entry entry : reader.poll(POLL)) {
                    hear(entry.message(), audience);
                }
            }
        } finally {
            producer.close(Duration.ZERO);
        }
    }

    /** The aggregator believes only signed samples, so the simulated nodes enroll like real ones. */
    private SampleKey fleetKey() {
        Site site = Site.read(workspace.configuration(), Host.current());
        return Objects.requireNonNull(
                Enrolment.enroll(site, ClientRole.AGENT, null).key());
    }

    private static void send(
            Collection<Message> messages,
            Function<Message, ProducerRecord<String, byte[]>> asRecord,
            Producer<String, byte[]> producer)
            throws InterruptedException, ExecutionException {
        List<Future<RecordMetadata>> sent =
                messages.stream().map(asRecord).map(producer::send).toList();
        for (Future<RecordMetadata> each : sent) {
            each.get();
        }
    }

    private void hear(Message message, Audience audience) throws UnreadableRecordException {
        if (message.topic() == Topic.OUTCOMES) {
            audience.data().println(Json.text(Outcome.read(message)));
            return;
        }
        Decision decision = Decision.read(message);
        audience.data().println(Json.text(decision));
        if (unseen.remove(decision.code())) {
            narrator.decided(decision);
            narrator.indent(decision.reason());
            if (unseen.isEmpty() && !audience.once()) {
                narrator.invite("More keeps happening, and the console shows all of it:", audience.link());
                narrator.stayingUp(workspace.configuration());
            }
        }
    }

    /** Nothing of it is outside this process. */
    @Override
    public void close() {}
}
