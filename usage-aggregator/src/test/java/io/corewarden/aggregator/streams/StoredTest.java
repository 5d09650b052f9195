package io.corewarden.aggregator.streams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corewarden.aggregator.node.Claimant;
import io.corewarden.aggregator.node.Entry;
import io.corewarden.aggregator.node.Grants;
import io.corewarden.aggregator.node.NodeState;
import io.corewarden.aggregator.node.SampleClock;
import io.corewarden.aggregator.node.Tally;
import io.corewarden.aggregator.node.Unconfirmed;
import io.corewarden.aggregator.node.Window;
import io.corewarden.aggregator.rollup.DecayedTotal;
import io.corewarden.aggregator.rollup.Piece;
import io.corewarden.bus.state.Allocation.Grant;
import io.corewarden.bus.usage.NodeUsage.Hardware;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Serde;
import org.junit.jupiter.api.Test;

/** The bytes here are the first release's. Every later one must read them. */
class StoredTest {

    private static final Claimant ALICE = new Claimant("42", 4_000_000_000L, "alicé", true);
    private static final Tally TALLY = new Tally(5, 6.5, 7.5, 8, List.of(new Tally.Program("solver", 9, 10, 11, 1, 2)));
    private static final NodeState NODE = new NodeState(
            new SampleClock("boot", 1, 2, 3),
            new Window(12, 13, 14, new Hardware(15, 16, 17, 18, 19, 20, 21), List.of(new Entry(ALICE, 4, TALLY))),
            List.of(new Unconfirmed(ALICE, 22, 0.25)));
    private static final Piece PIECE = new Piece("5_1", "r", "bob", "n1", 1, 2, 3, 4, 5, 6, 7);

    @Test
    void everyKindOfRecordKeepsItsLayout() {
        Grants grants = new Grants(
                8,
                1_800_000_000_000L,
                List.of(new Grant("5_1", "r", "6", "bob", 1002L, 3)),
                List.of(new Grants.Ended(new Grant("7", "s", "7", "carol", null, 4), 9)));

        isStoredAs(
                Stored.NODE,
                NODE,
                "AQhib290AgQGARgaHB4gIiQmKCoCBDQygKDZ5h0MYWxpY8OpAQgKQBoAAAAAAABAHgAAAAAAABACDHNvbHZlchIU"
                        + "Fj/wAAAAAAAAQAAAAAAAAAACBDQygKDZ5h0MYWxpY8OpASw/0AAAAAAAAA==");
        isStoredAs(Stored.NODE, new NodeState(NODE.clock(), null, List.of()), "AQhib290AgQGAAA=");
        isStoredAs(Stored.GRANTS, grants, "ARCAwOKF42gCBjVfMQJyAjYGYm9iAdQPBgICNwJzAjcKY2Fyb2wACBI=");
        isStoredAs(Stored.PIECE, PIECE, "AQY1XzECcgZib2IEbjECBEAIAAAAAAAAQBAAAAAAAABAFAAAAAAAAEAYAAAAAAAADg==");
        isStoredAs(Stored.TOTAL, new DecayedTotal(1.5, 2), "AT/4AAAAAAAABA==");
        isStoredAs(
                Stored.HANDOVER,
                new Handover(8, PIECE),
                "ARABBjVfMQJyBmJvYgRuMQIEQAgAAAAAAABAEAAAAAAAAEAUAAAAAAAAQBgAAAAAAAAO");
        isStoredAs(Stored.HANDOVER, new Handover(8, null), "ARAA");
    }

    @Test
    void aLaterReleasesRecordIsRefused() {
        byte[] bytes = Stored.NODE.serializer().serialize("t", NODE);
        bytes[0] = 2;

        assertThatThrownBy(() -> Stored.NODE.deserializer().deserialize("t", bytes))
                .hasMessageContaining("later release");
    }

    @Test
    void aRecordOfAnyOtherLengthIsRefused() {
        byte[] whole = Stored.NODE.serializer().serialize("t", NODE);
        for (int length = 0; length < whole.length + 3; length++) {
            byte[] bytes = Arrays.copyOf(whole, length);
            if (length != whole.length) {
                assertThatThrownBy(() -> Stored.NODE.deserializer().deserialize("t", bytes))
                        .isInstanceOf(SerializationException.class)
                        .hasMessageContaining("damaged");
            }
        }
    }

    private static <T> void isStoredAs(Serde<T> serde, T value, String base64) {
        assertThat(serde.deserializer().deserialize("t", Base64.getDecoder().decode(base64)))
                .isEqualTo(value);
        assertThat(serde.serializer().serialize("t", value)).asBase64Encoded().isEqualTo(base64);
    }
}
