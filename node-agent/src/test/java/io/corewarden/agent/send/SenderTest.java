package io.corewarden.agent.send;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import com.google.protobuf.InvalidProtocolBufferException;
import io.corewarden.agent.link.Link;
import io.corewarden.agent.link.ProducerLink;
import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Credential;
import io.corewarden.bus.Message;
import io.corewarden.bus.proto.NodeSample;
import io.corewarden.bus.sample.Signature;
import io.corewarden.bus.sample.SigningSecrets;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.producer.MockProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SenderTest {

    private final List<ProducerRecord<String, byte[]>> taken = new CopyOnWriteArrayList<>();
    private final AtomicLong nanos = new AtomicLong();
    private final ByteArrayOutputStream log = new ByteArrayOutputStream();
    private final PrintStream standardError = System.err;
    private volatile RuntimeException onConnect;
    private volatile CompletableFuture<RecordMetadata> onSend;
    private volatile Credential credential = at("head:9092");
    private volatile String connectedTo;
    private volatile boolean staleOnce;
    private Sender sender;

    @BeforeEach
    void start() {
        System.setErr(new PrintStream(log, true, StandardCharsets.UTF_8));
        Clock clock = Clock.fixed(Instant.ofEpochMilli(1_700_000_000_000L), ZoneOffset.UTC);
        sender = new Sender(
                        () -> credential, this::connect, new Backlog(3, 1000), nanos::get, clock, Duration.ofMillis(1))
                .start();
    }

    @AfterEach
    void stop() {
        sender.close();
        System.setErr(standardError);
    }

    @Test
    void aSampleGoesToItsClustersTopicUnderItsNodesName() {
        offer(1);
        await().until(() -> sender.status().sent() == 1);

        assertThat(taken)
                .extracting(ProducerRecord::topic, ProducerRecord::key)
                .containsExactly(tuple("corewarden.lab.samples", "node01"));
    }

    @Test
    void afterAnOutageSamplesGoInOrderAndSayHowLongTheyWereHeld() throws InvalidProtocolBufferException {
        onSend = CompletableFuture.failedFuture(new TimeoutException("expired"));
        for (int sequence = 1; sequence <= 3; sequence++) {
            offer(sequence);
            nanos.addAndGet(Duration.ofSeconds(5).toNanos());
        }
        awaitMoreFailures();
        assertThat(sender.status().connected()).isFalse();

        onSend = null;
        await().until(() -> sender.status().sent() == 3);

        assertThat(samples())
                .extracting(NodeSample::getSequence, NodeSample::getHeldMillis)
                .containsExactly(tuple(1L, 15_000), tuple(2L, 10_000), tuple(3L, 5000));
        assertThat(samples()).extracting(NodeSample::getSentEpochMillis).containsOnly(1_700_000_000_000L);
        assertThat(logLines()).hasSize(2);
    }

    @Test
    void aBrokerThatNeverAnswersHoldsUpNoSweepAndCostsTheOldestSamples() throws InvalidProtocolBufferException {
        CompletableFuture<RecordMetadata> silence = new CompletableFuture<>();
        onSend = silence;
        offer(1);
        await().until(() -> silence.getNumberOfDependents() > 0);
        for (int sequence = 2; sequence <= 10; sequence++) {
            offer(sequence);
        }

        onSend = null;
        silence.completeExceptionally(new TimeoutException("expired"));
        await().until(() -> sender.status().sent() == 3);

        assertThat(samples()).extracting(NodeSample::getSequence).containsExactly(8L, 9L, 10L);
        assertThat(sender.status().dropped()).isEqualTo(7);
    }

    @Test
    void itWaitsForTheBrokersNameToResolve() {
        onConnect = new KafkaException(new ConfigException("No resolvable bootstrap urls given in bootstrap.servers"));
        offer(1);
        awaitMoreFailures();
        assertThat(logLines()).singleElement().asString().contains("name does not resolve");

        onConnect = null;

        await().until(() -> sender.status().sent() == 1);
    }

    @Test
    void aLinkThatWentStaleIsReplacedAtOnceAndWithoutAWord() {
        staleOnce = true;

        offer(1);
        await().until(() -> sender.status().sent() == 1);

        assertThat(staleOnce).isFalse();
        assertThat(sender.status().failures()).isZero();
        assertThat(log.toString(StandardCharsets.UTF_8)).doesNotContain("Cannot send");
    }

    @Test
    void aWrongPasswordIsOneLineHoweverOftenItIsTried() {
        onSend = CompletableFuture.failedFuture(new SaslAuthenticationException("invalid credentials"));
        offer(1);
        awaitMoreFailures();

        assertThat(logLines()).singleElement().asString().contains("password", "corewarden enroll");
    }

    @Test
    void aSampleHeldForMoreThanADayIsDropped() {
        onConnect = new TimeoutException("away");
        offer(1);
        nanos.addAndGet(Duration.ofHours(25).toNanos());
        onConnect = null;
        await().until(() -> sender.status().dropped() == 1);

        assertThat(taken).isEmpty();
    }

    @Test
    void aSampleTooLargeForTheBrokerDoesNotBlockTheRest() throws InvalidProtocolBufferException {
        onSend = CompletableFuture.failedFuture(new RecordTooLargeException("too large"));
        offer(1);
        await().until(() -> sender.status().dropped() == 1);
        onSend = null;
        offer(2);
        await().until(() -> sender.status().sent() == 1);

        assertThat(samples()).extracting(NodeSample::getSequence).containsExactly(2L);
    }

    @Test
    void closingSendsWhatWaits() {
        offer(1);
        offer(2);

        sender.close();

        assertThat(taken).hasSize(2);
    }

    @Test
    void aNewCredentialIsTakenUpWithTheNextSample() {
        offer(1);
        await().until(() -> sender.status().sent() == 1);

        credential = at("other:9092")
                .signingWith(SigningSecrets.parse("s".repeat(32)).keyFor("lab", "node01"));
        offer(2);
        await().until(() -> sender.status().sent() == 2);

        assertThat(connectedTo).isEqualTo("other:9092");
        assertThat(taken.get(taken.size() - 1).headers().lastHeader(Signature.HEADER))
                .isNotNull();
        assertThat(sender.status().failures()).isZero();
    }

    private static Credential at(String server) {
        return new Credential(new BusAddress("lab", Map.of("bootstrap.servers", server)), "agent", null);
    }

    private Link connect(BusAddress bus) {
        connectedTo = bus.servers();
        RuntimeException failure = onConnect;
        if (failure != null) {
            throw failure;
        }
        if (staleOnce) {
            staleOnce = false;
            return new StaleLink();
        }
        return new ProducerLink(bus, new MockProducer<>() {
            @Override
            public List<PartitionInfo> partitionsFor(String topic) {
                return List.of(new PartitionInfo(topic, 0, null, null, null));
            }

            @Override
            public synchronized Future<RecordMetadata> send(ProducerRecord<String, byte[]> record) {
                CompletableFuture<RecordMetadata> answer = onSend;
                if (answer != null) {
                    return answer;
                }
                taken.add(record);
                return CompletableFuture.completedFuture(new RecordMetadata(null, 0, 0, 1_700_000_000_000L, 0, 0));
            }
        });
    }

    private static final class StaleLink implements Link {
        @Override
        public int partitions() {
            return 1;
        }

        @Override
        public long append(Message message, int partition) throws StaleException {
            throw new StaleException(new TimeoutException("expired"));
        }

        @Override
        public void close() {}
    }

    private void offer(int sequence) {
        sender.offer(NodeSample.newBuilder()
                .setNode("Node01.example.org")
                .setSequence(sequence)
                .build());
    }

    private void awaitMoreFailures() {
        long before = sender.status().failures();
        await().until(() -> sender.status().failures() >= before + 3);
    }

    private List<String> logLines() {
        return log.toString(StandardCharsets.UTF_8).lines().toList();
    }

    private List<NodeSample> samples() throws InvalidProtocolBufferException {
        List<NodeSample> samples = new ArrayList<>();
        for (ProducerRecord<String, byte[]> record : taken) {
            samples.add(NodeSample.parseFrom(record.value()));
        }
        return samples;
    }
}
