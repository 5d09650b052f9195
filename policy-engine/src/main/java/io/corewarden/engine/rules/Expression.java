package io.corewarden.engine.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cel.common.types.CelKind;
import dev.cel.common.types.CelType;
import dev.cel.common.types.CelTypes;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelVariableResolver;
import java.time.ZonedDateTime;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A CEL expression that is ready to run. Two are equal if their texts are. */
final class Expression<S> {

    private static final Set<CelKind> PRINTABLE =
            EnumSet.of(CelKind.STRING, CelKind.INT, CelKind.DOUBLE, CelKind.BOOL, CelKind.LIST);

    /** It has no value for this subject, as after a division by zero. */
    static final class Failure extends Exception {

        private static final long serialVersionUID = 1;

        private Failure(CelEvaluationException cause) {
            super(String.valueOf(cause.getMessage()).replaceFirst("^evaluation error( at <input>:\\d+)?: ", ""), cause);
        }
    }

    private final String text;
    private final String fingerprint;
    private final Map<String, Fact<S>> facts = new LinkedHashMap<>();
    private final Shortcut<S> shortcut;
    private final CelRuntime.Program program;

    private Expression(String text, Vocabulary<S> words, Set<CelKind> allowed, String cure) {
        Source source = new Source(text, words);
        CelType type = source.checked().getResultType();
        if (!allowed.contains(type.kind())) {
            throw new Mistake(0, "this gives a value of the type " + CelTypes.format(type) + ". " + cure);
        }
        this.text = text;
        this.fingerprint =
                UUID.nameUUIDFromBytes(text.strip().getBytes(UTF_8)).toString().substring(0, 8);
        source.names().forEach(name -> words.fact(name).ifPresent(fact -> facts.put(name, fact)));
        this.shortcut = new Shortcut<>(source.checked(), facts);
        try {
            this.program = Language.program(source.checked(), source.patterns());
        } catch (CelEvaluationException e) {
            throw new Mistake(0, "this cannot be run (" + e.getMessage() + "). Write it more plainly.");
        }
    }

    static <S> Expression<S> condition(String text, Vocabulary<S> words) {
        return new Expression<>(text, words, EnumSet.of(CelKind.BOOL), "Compare it with something.");
    }

    static <S> Expression<S> printable(String text, Vocabulary<S> words) {
        return new Expression<>(text, words, PRINTABLE, "A message shows texts, numbers and lists.");
    }

    String fingerprint() {
        return fingerprint;
    }

    Collection<Fact<S>> facts() {
        return facts.values();
    }

    boolean measures() {
        return facts().stream().anyMatch(Fact::measured);
    }

    /** Null if it depends on something unknown. One that {@link #measures} needs a subject that was measured. */
    @Nullable
    Object valueFor(S subject, ZonedDateTime now) throws Failure {
        if (shortcut.isSurelyFalse(subject, now)) {
            return false;
        }
        Reading reading = new Reading(subject, now);
        try {
            Object value = program.eval(reading);
            return reading.missedSomething ? null : value;
        } catch (CelEvaluationException e) {
            if (reading.missedSomething) {
                return null;
            }
            throw new Failure(e);
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Expression<?> expression && text.equals(expression.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    /** Reads only the facts that the evaluation gets to. */
    private final class Reading implements CelVariableResolver {

        private final S subject;
        private final ZonedDateTime now;
        private boolean missedSomething;

        Reading(S subject, ZonedDateTime now) {
            this.subject = subject;
            this.now = now;
        }

        @Override
        public Optional<Object> find(String name) {
            Fact<S> fact = facts.get(name);
            Object value = fact == null ? null : fact.reader().read(subject, now);
            missedSomething |= fact != null && value == null;
            return Optional.ofNullable(value);
        }
    }
}
