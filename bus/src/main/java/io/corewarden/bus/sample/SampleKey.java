package io.corewarden.bus.sample;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corewarden.bus.Message;
import io.corewarden.bus.text.NodeNames;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import javax.crypto.Mac;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** What an agent signs with: a key for one node, or for the whole fleet. */
public final class SampleKey {

    private static final int MAC_BYTES = 16;

    private final String secretId;
    private final @Nullable String node;
    private final byte[] key;
    private @Nullable Mac mac;

    SampleKey(String secretId, @Nullable String node, byte[] key) {
        this.secretId = secretId;
        this.node = node;
        this.key = key;
    }

    /** Reads what {@link #toText} wrote, or throws an {@link IllegalArgumentException}. */
    public static SampleKey parse(String text, @Nullable String node) {
        if (!text.matches("[0-9a-f]{8}:[0-9a-f]{64}")) {
            throw new IllegalArgumentException("its signing key is damaged");
        }
        return new SampleKey(
                text.substring(0, 8),
                node == null ? null : NodeNames.canonical(node),
                HexFormat.of().parseHex(text.substring(9)));
    }

    /** For a credential file. It holds a secret. */
    public String toText() {
        return secretId + ":" + HexFormat.of().formatHex(key);
    }

    public String secretId() {
        return secretId;
    }

    public boolean signsFor(String name) {
        return node == null || node.equals(NodeNames.canonical(name));
    }

    /** Where Kafka's own partitioner puts this key, and so where the node's allocations are. */
    public static int partitionOf(String key, int partitions) {
        return Utils.toPositive(Utils.murmur2(key.getBytes(UTF_8))) % partitions;
    }

    /** A signed record, from a writer that knows the broker's time. Others use {@link SampleSigner}. */
    public ProducerRecord<String, byte[]> record(String cluster, Message sample, int partitions, long brokerMillis) {
        int partition = partitionOf(sample.key(), partitions);
        return sign(sample, partition, brokerMillis).toRecord(cluster, partition);
    }

    /** The sample with a signature that holds in this partition, at about this time. */
    public Message sign(Message sample, int partition, long brokerMillis) {
        Signature signature = new Signature(secretId, node == null, brokerMillis, mac(sample, partition, brokerMillis));
        Map<String, String> headers = new HashMap<>(sample.headers());
        headers.put(Signature.HEADER, signature.toText());
        return new Message(sample.topic(), sample.key(), sample.value(), headers);
    }

    boolean made(Signature signature, Message sample, int partition) {
        return MessageDigest.isEqual(
                mac(sample, partition, signature.brokerMillis()).getBytes(UTF_8),
                signature.mac().getBytes(UTF_8));
    }

    private synchronized String mac(Message sample, int partition, long brokerMillis) {
        if (mac == null) {
            mac = Hmac.keyed(key);
        }
        byte[] name = sample.key().getBytes(UTF_8);
        mac.update(ByteBuffer.allocate(16)
                .putInt(partition)
                .putLong(brokerMillis)
                .putInt(name.length)
                .array());
        mac.update(name);
        byte[] whole = mac.doFinal(Objects.requireNonNull(sample.value(), "an empty record is not signed"));
        return Base64.getUrlEncoder().withoutPadding().encodeToString(Arrays.copyOf(whole, MAC_BYTES));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SampleKey that && Objects.equals(node, that.node) && Arrays.equals(key, that.key);
    }

    @Override
    public int hashCode() {
        return Objects.hashCode(node);
    }

    /** Leaves out the key. */
    @Override
    public String toString() {
        return "a key for " + (node == null ? "the fleet" : node) + " under secret " + secretId;
    }
}
