package io.corewarden.engine.rules;

import java.time.ZonedDateTime;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a rule can know of its subject, such as {@code job.cpus}.
 *
 * @param measured whether it comes from the agents, and may be read only of a {@link Subjects#isMeasured} subject
 */
record Fact<S>(String name, Type type, boolean measured, Reader<S> reader) {

    static final double GIB = 1L << 30;

    enum Type {
        TEXT,
        TEXTS,
        COUNT,
        NUMBER,
        FLAG
    }

    /** Gives null for unknown. */
    @FunctionalInterface
    interface Reader<S> {
        @Nullable
        Object read(S subject, ZonedDateTime now);
    }

    static <S> Fact<S> text(String name, Function<S, String> value) {
        return new Fact<>(name, Type.TEXT, false, (subject, now) -> value.apply(subject));
    }

    static <S> Fact<S> texts(String name, Function<S, List<String>> value) {
        return new Fact<>(name, Type.TEXTS, false, (subject, now) -> value.apply(subject));
    }

    static <S> Fact<S> count(String name, ToLongFunction<S> value) {
        return new Fact<>(name, Type.COUNT, false, (subject, now) -> value.applyAsLong(subject));
    }

    static <S> Fact<S> flag(String name, Predicate<S> value) {
        return new Fact<>(name, Type.FLAG, false, (subject, now) -> value.test(subject));
    }

    static <S> Fact<S> measurement(String name, ToDoubleFunction<S> value) {
        return new Fact<>(name, Type.NUMBER, true, (subject, now) -> value.applyAsDouble(subject));
    }
}
