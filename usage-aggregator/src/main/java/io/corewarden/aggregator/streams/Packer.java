package io.corewarden.aggregator.streams;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.kafka.common.utils.ByteUtils;
import org.jspecify.annotations.Nullable;

/** Writes values one after another, without names. {@link Unpacker} must read them in the same order. */
final class Packer {

    private static final int LONGEST_NUMBER = 10;

    private ByteBuffer bytes = ByteBuffer.allocate(128);

    Packer number(long number) {
        ByteUtils.writeVarlong(number, roomFor(LONGEST_NUMBER));
        return this;
    }

    Packer figure(double figure) {
        roomFor(Double.BYTES).putDouble(figure);
        return this;
    }

    Packer octet(int octet) {
        roomFor(1).put((byte) octet);
        return this;
    }

    Packer flag(boolean flag) {
        return octet(flag ? 1 : 0);
    }

    Packer text(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        number(utf8.length).roomFor(utf8.length).put(utf8);
        return this;
    }

    <T> Packer one(T value, BiConsumer<Packer, T> pack) {
        pack.accept(this, value);
        return this;
    }

    <T> Packer optional(@Nullable T value, BiConsumer<Packer, T> pack) {
        return value == null ? flag(false) : flag(true).one(value, pack);
    }

    <T> Packer list(List<T> values, BiConsumer<Packer, T> pack) {
        number(values.size());
        for (T value : values) {
            pack.accept(this, value);
        }
        return this;
    }

    byte[] toBytes() {
        return Arrays.copyOf(bytes.array(), bytes.position());
    }

    private ByteBuffer roomFor(int more) {
        if (bytes.remaining() < more) {
            bytes = ByteBuffer.allocate(4 * bytes.capacity() + more).put(bytes.flip());
        }
        return bytes;
    }
}
