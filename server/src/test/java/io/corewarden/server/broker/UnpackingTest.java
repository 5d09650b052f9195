package io.corewarden.server.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.server.bus.Clients;
import java.util.Collections;
import java.util.Map;
import java.util.Random;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.record.MemoryRecords;
import org.apache.kafka.common.record.SimpleRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UnpackingTest {

    @Test
    @ExtendWith(SharedBroker.Extension.class)
    void theBrokerStoresNoRecordThatUnpacksBeyondTheLimit(SharedBroker broker) throws Exception {
        BusAddress services = broker.withTopics("unpacking");
        BusAddress proposer =
                Accounts.enroll(services, ClientRole.PROPOSER, null).bus();
        BusAddress packing =
                Clients.with(Clients.with(proposer, "compression.type", "gzip"), "max.request.size", "8000000");

        assertThatThrownBy(() -> Clients.send(packing, zeros("large", 4 << 20)))
                .hasCauseInstanceOf(RecordTooLargeException.class);
        Clients.send(packing, zeros("small", 16 << 10));

        assertThat(Clients.keys(services, Topic.PROPOSALS)).containsExactly("small");
    }

    @Test
    @ExtendWith(SharedBroker.Extension.class)
    void theServicesPackAsWellAsTheyLikeInTheBrokersProcessOrOutsideIt(SharedBroker broker) throws Exception {
        BusAddress outside = broker.withTopics("packing");
        BusAddress within =
                new BusAddress("packing", broker.broker().fromWithin().properties());

        Clients.send(Clients.with(outside, "compression.type", "gzip"), zeros("outside", 512 << 10));
        Clients.send(Clients.with(within, "compression.type", "gzip"), zeros("within", 512 << 10));

        assertThat(Clients.keys(outside, Topic.PROPOSALS)).containsExactly("outside", "within");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gzip", "snappy", "lz4", "zstd"})
    void everyCodecIsHeldToTheRecordLimit(String codec) {
        Unpacking.check(batch(codec, 1, noise(Topic.MAX_RECORD_BYTES - 100)));

        assertThatThrownBy(() -> Unpacking.check(batch(codec, 1, new byte[Topic.MAX_RECORD_BYTES])))
                .hasMessageContaining("a record unpacks to more than 1 MiB");
    }

    @Test
    void smallRecordsMayPackAsWellAsTheyLikeUpToTheBatchLimit() {
        byte[] small = new byte[Unpacking.SMALL_RECORD_BYTES - 100];
        Unpacking.check(batch("gzip", 128, small));

        assertThatThrownBy(() -> Unpacking.check(batch("gzip", 129, small))).hasMessageContaining("more than 8 MiB");
    }

    @Test
    void largeRecordsMayNot() {
        assertThatThrownBy(() -> Unpacking.check(batch("gzip", 1, new byte[Unpacking.SMALL_RECORD_BYTES])))
                .hasMessageContaining("20 times their batch");
    }

    private static Message zeros(String key, int bytes) {
        return new Message(Topic.PROPOSALS, key, new byte[bytes], Map.of());
    }

    private static byte[] noise(int length) {
        byte[] bytes = new byte[length];
        new Random(1).nextBytes(bytes);
        return bytes;
    }

    private static MemoryRecords batch(String codec, int records, byte[] value) {
        return MemoryRecords.withRecords(
                Compression.of(codec).build(),
                Collections.nCopies(records, new SimpleRecord(value)).toArray(SimpleRecord[]::new));
    }
}
