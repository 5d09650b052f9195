package io.corewarden.bus.sample;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.json.DeadLetter;
import io.corewarden.bus.json.Json;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SignedSamplesTest {

    private static final String OLD = "0123456789abcdef0123456789abcdef";
    private static final String NEW = "n".repeat(32);
    private static final long NOON = 1_700_000_000_000L;

    private SigningSecrets secrets = SigningSecrets.parse(OLD);
    private final SampleChecks checks = new SampleChecks("lab", () -> secrets);
    private final SampleGate gate = checks.gate();
    private final SampleKey one = secrets.keyFor("lab", "Node01.example.org");
    private final SampleKey two = secrets.keyFor("lab", "node02");
    private final List<Message> letters = new ArrayList<>();

    private static Message from(String node) {
        return new Message(Topic.SAMPLES, node, "bob's process".getBytes(UTF_8), Map.of());
    }

    private static Message withHeader(Message message, String signature) {
        return new Message(Topic.SAMPLES, message.key(), message.value(), Map.of(Signature.HEADER, signature));
    }

    private boolean admits(Message message, int partition, long brokerMillis) {
        return gate.admits(message, partition, 7, brokerMillis, letters::add);
    }

    /** Agents and servers are upgraded apart, so this must never change. */
    @Test
    void theSignatureIsWhatAnotherImplementationOfHmacGives() {
        assertThat(one.sign(from("node01"), 3, NOON).headers())
                .isEqualTo(Map.of("signature", "1:7e542332:n:1700000000000:29A8QgXEuscnpJgcWlYsCw"));
    }

    @Test
    void aNodeSpeaksForItselfAndTheFleetForAnyNode() {
        assertThat(admits(one.sign(from("node01"), 0, NOON), 0, NOON)).isTrue();
        assertThat(admits(secrets.keyFor("lab", null).sign(from("node01"), 0, NOON), 0, NOON))
                .isTrue();
        assertThat(admits(SampleKey.parse(two.toText(), "node02").sign(from("node02"), 0, NOON), 0, NOON))
                .isTrue();
        assertThat(letters).isEmpty();
    }

    @Test
    void aNodeCannotSpeakForAnotherOrAsTheFleetOrInAnotherCluster() {
        Message true1 = one.sign(from("node01"), 0, NOON);
        assertThat(admits(true1, 0, NOON)).isTrue();

        assertThat(List.of(
                        one.sign(from("node02"), 0, NOON),
                        SampleKey.parse(one.toText(), null).sign(from("node02"), 0, NOON),
                        SampleKey.parse(one.toText(), null).sign(from("node01"), 0, NOON),
                        secrets.keyFor("other", "node02").sign(from("node02"), 0, NOON),
                        new Message(Topic.SAMPLES, "node02", true1.value(), true1.headers()),
                        new Message(Topic.SAMPLES, "node01", new byte[] {1}, true1.headers())))
                .noneMatch(forged -> admits(forged, 0, NOON));
        assertThat(checks.rejected(Rejection.FORGED)).isEqualTo(6);
    }

    @Test
    void aCopyFailsInAnotherPartitionOrLaterOrOnceItsNodeHasSaidMore() {
        Message copied = two.sign(from("node02"), 1, NOON);

        assertThat(admits(copied, 2, NOON)).isFalse();
        assertThat(admits(copied, 1, NOON + 30_001)).isFalse();
        assertThat(admits(copied, 1, NOON - 30_001)).isFalse();
        assertThat(admits(two.sign(from("node02"), 1, NOON + 5000), 1, NOON + 5000))
                .isTrue();
        assertThat(admits(copied, 1, NOON + 6000)).isFalse();
        assertThat(checks.rejected(Rejection.REPLAYED)).isEqualTo(3);
    }

    @Test
    void aForgeryFromTheFutureDoesNotOvertakeTheTrueNode() {
        assertThat(admits(one.sign(from("node02"), 1, NOON + 20_000), 1, NOON)).isFalse();

        assertThat(admits(two.sign(from("node02"), 1, NOON), 1, NOON)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ":", "1:", "1:12345678:n:", "1:12345678:n::", "1:12345678:n:x:y", "2:12345678:n:1:y"})
    void aSignatureThatCannotBeReadIsNone(String header) {
        assertThat(admits(withHeader(from("node01"), header), 0, NOON)).isFalse();
        assertThat(checks.rejected(Rejection.UNSIGNED)).isOne();
    }

    @Test
    void aFloodIsCountedButLeavesOneDeadLetterAMinuteThatQuotesNoSample() throws Exception {
        for (int i = 0; i < 1000; i++) {
            admits(from("node" + i), 0, NOON + 100L * i);
        }

        assertThat(checks.rejected(Rejection.UNSIGNED)).isEqualTo(1000);
        assertThat(letters).hasSize(2);
        DeadLetter letter = Json.read(letters.get(0), DeadLetter.class);
        assertThat(letter.cause()).contains("no signature");
        assertThat(letter.head()).isEmpty();
    }

    @Test
    void bothSecretsHoldDuringARotationAndTheOldOneEndsWithIt() {
        secrets = SigningSecrets.parse(NEW + "\n" + OLD);
        SampleKey renewed = secrets.keyFor("lab", "node02");
        assertThat(admits(one.sign(from("node01"), 0, NOON), 0, NOON)).isTrue();
        assertThat(admits(renewed.sign(from("node02"), 0, NOON), 0, NOON)).isTrue();

        secrets = SigningSecrets.parse(NEW);

        assertThat(admits(one.sign(from("node01"), 0, NOON + 1), 0, NOON + 1)).isFalse();
        assertThat(admits(renewed.sign(from("node02"), 0, NOON + 1), 0, NOON + 1))
                .isTrue();
        assertThat(checks.rejected(Rejection.UNKNOWN_SECRET)).isOne();
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 20, -20, -29, -31, -33, -35, -36, 31, 86_400, -86_400})
    void everySampleCountsOnceWhenTheBrokersClockJumpsBySeconds(long jump) throws InterruptedException {
        long[] elapsed = {0};
        long[] offset = {NOON};
        List<Integer> admitted = new ArrayList<>();
        SampleSigner signer =
                new SampleSigner(() -> Duration.ofMillis(elapsed[0]).toNanos());
        for (int i = 0; i < 12; i++) {
            int sequence = i;
            offset[0] += i == 2 ? 1000 * jump : 0;
            elapsed[0] += 5000;
            SampleSigner.Append<RuntimeException> broker = (message, partition) -> {
                long stamp = offset[0] + ++elapsed[0];
                if (admits(message, partition, stamp)) {
                    admitted.add(sequence);
                }
                return stamp;
            };
            for (int tries = 1; !signer.deliver(one, from("node01"), 4, broker); tries++) {
                assertThat(tries).isLessThan(3);
            }
        }

        assertThat(admitted).containsExactly(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11);
    }

    @Test
    void noSecretIsPrinted() {
        assertThat(secrets + " " + one).doesNotContain(OLD, one.toText().substring(9));
    }
}
