package io.corewarden.bus.sample;

import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.json.DeadLetter;
import io.corewarden.bus.text.Text;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A copy of a true sample fails in another partition, since the signature covers that, and after half a minute. Within
 * that time it fails if the node has said anything since; and a copy of its last word is a repeat, which counts once.
 */
final class SignatureGate implements SampleGate {

    private static final long QUIET_MILLIS = Duration.ofMinutes(1).toMillis();
    private static final long MEMORY_MILLIS = 2 * Signature.TOLERANCE.toMillis();

    /** A node's last true sample. Its key is kept only because deriving one costs as much as using it. */
    private record Last(SampleKey key, Signature signature, long stampedMillis) {}

    private final String cluster;
    private final Supplier<SigningSecrets> source;
    private final Consumer<Rejection> count;
    private final Map<String, Last> lastByNode = new HashMap<>();
    private final Map<Rejection, Long> toldMillis = new EnumMap<>(Rejection.class);
    private long sweptMillis;

    SignatureGate(String cluster, Supplier<SigningSecrets> source, Consumer<Rejection> count) {
        this.cluster = cluster;
        this.source = source;
        this.count = count;
    }

    @Override
    public boolean admits(
            Message sample, int partition, long offset, long brokerMillis, Consumer<Message> deadLetters) {
        byte[] value = sample.value();
        if (value == null) {
            return false; // An agent asking the time.
        }
        Rejection why = judge(sample, partition, brokerMillis);
        if (why == null) {
            return true;
        }
        count.accept(why);
        Long told = toldMillis.get(why);
        if (told == null || Math.abs(brokerMillis - told) >= QUIET_MILLIS) {
            toldMillis.put(why, brokerMillis);
            // None of the value is passed on: it may name users' processes.
            deadLetters.accept(new DeadLetter(
                            "aggregator",
                            Topic.SAMPLES.shortName(),
                            partition + "@" + offset,
                            Text.printable(sample.key(), Samples.MAX_NAME_LENGTH),
                            why.asCause(),
                            value.length,
                            "")
                    .toMessage());
        }
        return false;
    }

    private @Nullable Rejection judge(Message sample, int partition, long brokerMillis) {
        Signature signature = Signature.of(sample).orElse(null);
        if (signature == null) {
            return Rejection.UNSIGNED;
        }
        forgetTheSilent(brokerMillis);
        Last last = lastByNode.get(sample.key());
        SampleKey key = keyOf(signature, sample.key(), last);
        if (key == null) {
            return Rejection.UNKNOWN_SECRET;
        }
        if (sample.key().length() > Samples.MAX_NAME_LENGTH || !key.made(signature, sample, partition)) {
            return Rejection.FORGED;
        }
        long signed = signature.brokerMillis();
        if (!Signature.isFresh(signed, brokerMillis)
                || (last != null
                        && Signature.isOvertaken(signed, last.signature().brokerMillis(), brokerMillis))) {
            return Rejection.REPLAYED;
        }
        lastByNode.put(sample.key(), new Last(key, signature, brokerMillis));
        return null;
    }

    private @Nullable SampleKey keyOf(Signature signature, String node, @Nullable Last last) {
        SigningSecrets secrets = source.get();
        boolean asBefore = last != null
                && last.signature().fleet() == signature.fleet()
                && last.signature().secretId().equals(signature.secretId());
        return last != null && asBefore && secrets.has(signature.secretId())
                ? last.key()
                : secrets.keyUnder(signature.secretId(), cluster, signature.fleet() ? null : node);
    }

    private void forgetTheSilent(long brokerMillis) {
        if (Math.abs(brokerMillis - sweptMillis) >= MEMORY_MILLIS) {
            sweptMillis = brokerMillis;
            lastByNode.values().removeIf(last -> Math.abs(brokerMillis - last.stampedMillis()) > MEMORY_MILLIS);
        }
    }
}
