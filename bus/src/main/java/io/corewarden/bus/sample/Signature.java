package io.corewarden.bus.sample;

import io.corewarden.bus.Message;
import java.time.Duration;
import java.util.Optional;

/**
 * A sample's header, {@code 1:SECRET:n|f:MILLIS:MAC}. What it says is unproven until a {@link SampleGate} admits it.
 *
 * @param fleet whether the key is the fleet's, and not the node's own
 * @param brokerMillis the broker's clock at the signing, as well as the signer knew it
 */
public record Signature(String secretId, boolean fleet, long brokerMillis, String mac) {

    public static final String HEADER = "signature";

    /** How far from the broker's stamp its time may be. An agent gives up on a send after a third of this. */
    public static final Duration TOLERANCE = Duration.ofSeconds(30);

    private static final int MAX_LENGTH = 64;

    /** Empty if it has none, or one that this release cannot read. */
    public static Optional<Signature> of(Message sample) {
        String text = sample.headers().getOrDefault(HEADER, "");
        int macAt = text.lastIndexOf(':') + 1;
        boolean fleet = text.startsWith(":f:", 10);
        if (text.length() > MAX_LENGTH
                || macAt < 15
                || !text.startsWith("1:")
                || !(fleet || text.startsWith(":n:", 10))) {
            return Optional.empty();
        }
        try {
            long millis = Long.parseLong(text, 13, macAt - 1, 10);
            return Optional.of(new Signature(text.substring(2, 10), fleet, millis, text.substring(macAt)));
        } catch (NumberFormatException e) {
            return Optional.empty();
        }
    }

    static boolean isFresh(long signedMillis, long stampedMillis) {
        return signedMillis >= stampedMillis - TOLERANCE.toMillis()
                && signedMillis <= stampedMillis + TOLERANCE.toMillis();
    }

    /** Whether its node has said something later. A last word from far ahead only shows that a clock was set back. */
    static boolean isOvertaken(long signedMillis, long lastSignedMillis, long stampedMillis) {
        return signedMillis < lastSignedMillis && isFresh(lastSignedMillis, stampedMillis);
    }

    String toText() {
        return "1:" + secretId + (fleet ? ":f:" : ":n:") + brokerMillis + ":" + mac;
    }
}
