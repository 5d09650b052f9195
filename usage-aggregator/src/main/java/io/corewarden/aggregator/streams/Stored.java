package io.corewarden.aggregator.streams;

import io.corewarden.aggregator.node.Grants;
import io.corewarden.aggregator.node.NodeState;
import io.corewarden.aggregator.rollup.DecayedTotal;
import io.corewarden.aggregator.rollup.Piece;
import java.nio.BufferUnderflowException;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;

/**
 * How the topology writes what only it reads: a format byte, then the fields as {@link Layouts} packs them. A
 * node's state is read and written for every sample, which JSON made the greater part of the aggregator's work.
 *
 * <p>Failing to read it back is a bug or a downgrade, not bad input, so that stops the stream rather than lose state.
 */
public final class Stored {

    public static final Serde<NodeState> NODE = serde(Layouts::pack, Layouts::nodeState);
    public static final Serde<Grants> GRANTS = serde(Layouts::pack, Layouts::grants);
    public static final Serde<Piece> PIECE = serde(Layouts::pack, Layouts::piece);
    public static final Serde<DecayedTotal> TOTAL = serde(Layouts::pack, Layouts::total);
    static final Serde<Handover> HANDOVER = serde(Layouts::pack, Layouts::handover);

    /** Any change of layout needs the next number, and must go on reading this one. */
    private static final int FORMAT = 1;

    private Stored() {}

    private static <T> Serde<T> serde(BiConsumer<Packer, T> pack, Function<Unpacker, T> unpack) {
        return Serdes.serdeFrom(
                (topic, value) -> value == null
                        ? null
                        : new Packer().octet(FORMAT).one(value, pack).toBytes(),
                (topic, bytes) -> bytes == null ? null : read(topic, new Unpacker(bytes), unpack));
    }

    private static <T> T read(String topic, Unpacker in, Function<Unpacker, T> unpack) {
        try {
            if (in.octet() != FORMAT) {
                throw new SerializationException(topic + " was written by a later release. Run that release.");
            }
            T value = unpack.apply(in);
            if (!in.isAtEnd()) {
                throw new IllegalArgumentException("it goes on after its last field");
            }
            return value;
        } catch (BufferUnderflowException | IllegalArgumentException | ArithmeticException e) {
            throw new SerializationException(topic + " holds a damaged record. Only the aggregator may write it.", e);
        }
    }
}
