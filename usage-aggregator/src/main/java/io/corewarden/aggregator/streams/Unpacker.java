package io.corewarden.aggregator.streams;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.kafka.common.utils.ByteUtils;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link Packer} wrote. Damaged bytes give a runtime exception, and never a huge allocation. */
final class Unpacker {

    private final ByteBuffer bytes;

    Unpacker(byte[] bytes) {
        this.bytes = ByteBuffer.wrap(bytes);
    }

    long number() {
        return ByteUtils.readVarlong(bytes);
    }

    int count() {
        return Math.toIntExact(number());
    }

    double figure() {
        return bytes.getDouble();
    }

    int octet() {
        return bytes.get();
    }

    boolean flag() {
        return octet() != 0;
    }

    String text() {
        int length = length();
        String text = new String(bytes.array(), bytes.position(), length, UTF_8);
        bytes.position(bytes.position() + length);
        return text;
    }

    <T> @Nullable T optional(Function<Unpacker, T> unpack) {
        return flag() ? unpack.apply(this) : null;
    }

    <T> List<T> list(Function<Unpacker, T> unpack) {
        int length = length();
        List<T> values = new ArrayList<>(length);
        for (int index = 0; index < length; index++) {
            values.add(unpack.apply(this));
        }
        return values;
    }

    boolean isAtEnd() {
        return !bytes.hasRemaining();
    }

    private int length() {
        int length = count();
        if (length < 0 || length > bytes.remaining()) {
            throw new BufferUnderflowException();
        }
        return length;
    }
}
