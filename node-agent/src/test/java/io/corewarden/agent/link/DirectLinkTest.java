package io.corewarden.agent.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.kafka.common.errors.NotLeaderOrFollowerException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.message.ProduceRequestData.PartitionProduceData;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.CompressionType;
import org.apache.kafka.common.record.MemoryRecords;
import org.apache.kafka.common.record.Record;
import org.apache.kafka.common.requests.ProduceRequest;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class DirectLinkTest {

    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final Message SAMPLE =
            new Message(Topic.SAMPLES, "node01", "sample".getBytes(UTF_8), Map.of("signature", "mine"));

    private final AtomicLong nanos = new AtomicLong();

    @AutoClose
    private FakeBroker broker;

    @AutoClose
    private Link link;

    @BeforeEach
    void start() throws IOException {
        broker = new FakeBroker();
        link = linkTo(PATIENCE, broker);
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 8, 9, Short.MAX_VALUE})
    void aRecordReachesABrokerOfAnyAgeWholeAndCompressed(int newestVersion) throws Exception {
        broker.newestVersion = newestVersion;
        broker.partitions = 4;

        assertThat(link.partitions()).isEqualTo(4);
        assertThat(link.append(SAMPLE, 3)).isEqualTo(FakeBroker.STAMP);

        ProduceRequest request = broker.produced.get(0);
        PartitionProduceData partition =
                request.data().topicData().iterator().next().partitionData().get(0);
        MemoryRecords records = (MemoryRecords) partition.records();
        Record record = records.records().iterator().next();
        assertThat(request.acks()).isEqualTo((short) -1);
        assertThat(partition.index()).isEqualTo(3);
        assertThat(records.firstBatch().compressionType()).isEqualTo(CompressionType.LZ4);
        assertThat(UTF_8.decode(record.key()).toString()).isEqualTo("node01");
        assertThat(UTF_8.decode(record.value()).toString()).isEqualTo("sample");
        assertThat(record.headers()[0].value()).asString(UTF_8).isEqualTo("mine");
        assertThat(broker.connections()).isEqualTo(1);
    }

    @Test
    void aBrokerThatIsTooOldIsNamedAsSuch() {
        broker.newestVersion = 2;

        assertThatThrownBy(link::partitions).hasMessageContaining("upgrade the older");
    }

    @Test
    void itGoesToThePartitionsLeaderPastAServerThatIsDown() throws Exception {
        FakeBroker down = new FakeBroker();
        down.close();
        try (FakeBroker leader = new FakeBroker()) {
            broker.leader = leader;
            // The servers are tried in random order.
            for (int i = 0; i < 8; i++) {
                try (Link fresh = linkTo(PATIENCE, down, broker)) {
                    fresh.partitions();
                    fresh.append(SAMPLE, 0);
                }
            }

            assertThat(leader.produced).hasSize(8);
            assertThat(broker.produced).isEmpty();
        }
    }

    @Test
    void partitionsThatAreAddedAreNoticedInFiveMinutes() throws Exception {
        link.partitions();
        broker.partitions = 2;
        assertThat(link.partitions()).isEqualTo(1);

        nanos.addAndGet(Duration.ofMinutes(5).toNanos());

        assertThat(link.partitions()).isEqualTo(2);
    }

    @Test
    void aLinkThatWorkedIsStaleWhenItsLeaderMovesOrHangsUp() throws Exception {
        link.partitions();
        link.append(SAMPLE, 0);

        broker.onProduce = Errors.NOT_LEADER_OR_FOLLOWER;
        assertThatThrownBy(() -> link.append(SAMPLE, 0)).isInstanceOf(Link.StaleException.class);
        broker.hangUp();
        assertThatThrownBy(() -> link.append(SAMPLE, 0)).isInstanceOf(Link.StaleException.class);
    }

    @Test
    void aLinkThatNeverWorkedIsNotStaleSoThatNobodyTriesItInALoop() throws Exception {
        broker.onProduce = Errors.NOT_LEADER_OR_FOLLOWER;
        link.partitions();

        assertThatThrownBy(() -> link.append(SAMPLE, 0))
                .isNotInstanceOf(Link.StaleException.class)
                .hasRootCauseInstanceOf(NotLeaderOrFollowerException.class);
    }

    @Test
    void aRefusalIsThrownInKafkasOwnTerms() throws Exception {
        link.partitions();
        link.append(SAMPLE, 0);
        broker.onProduce = Errors.MESSAGE_TOO_LARGE;

        assertThatThrownBy(() -> link.append(SAMPLE, 0)).isInstanceOf(RecordTooLargeException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "00000040 0000"})
    void aBrokerThatFallsSilentIsGivenUp(String said) {
        broker.babble = bytes(said);

        try (Link impatient = linkTo(Duration.ofMillis(200), broker)) {
            assertThatThrownBy(impatient::partitions).rootCause().isInstanceOf(SocketTimeoutException.class);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "48545450 2f312e31, is not Kafka's",
        "ffffffff, is not Kafka's",
        "00000004 00000009, answered another request",
        "0000000a 00000001 0000 7fffffff, garbled",
        "00000001 00, garbled"
    })
    void whatIsNotKafkaIsRefusedWithoutMemoryBeingSetAsideForIt(String said, String complaint) {
        broker.babble = bytes(said);

        assertThatThrownBy(link::partitions).isInstanceOf(IOException.class).hasMessageContaining(complaint);
    }

    private static byte[] bytes(String hex) {
        return HexFormat.of().parseHex(hex.replace(" ", ""));
    }

    private Link linkTo(Duration patience, FakeBroker... brokers) {
        List<InetSocketAddress> servers = Stream.of(brokers)
                .map(server -> InetSocketAddress.createUnresolved("localhost", server.port()))
                .toList();
        return new DirectLink(
                new BusAddress("lab", Map.of()), new Dialer(servers, null, null, "test", patience), nanos::get);
    }
}
