package io.corewarden.engine.rules;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.types.CelKind;
import dev.cel.common.types.CelType;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Tells in a tenth of CEL's time that a condition is false, which it is of nearly every job. It knows figures, flags
 * and whether texts are equal, from left to right as CEL goes. Whatever else it meets is left to CEL, and so is every
 * subject of which the condition may be true.
 */
final class Shortcut<S> {

    /** Gives a figure, or 0 and 1 for false and true. */
    private interface Part<S> {
        double of(S subject, ZonedDateTime now);
    }

    private static final double UNSURE = Double.NaN;

    /** Below this a double holds every whole number. */
    private static final double EXACT = 0x1p53;

    private final CelAbstractSyntaxTree checked;
    private final Map<String, Fact<S>> facts;
    private final Part<S> whole;

    Shortcut(CelAbstractSyntaxTree checked, Map<String, Fact<S>> facts) {
        this.checked = checked;
        this.facts = facts;
        this.whole = is(checked.getExpr(), CelKind.BOOL) ? part(checked.getExpr()) : always(UNSURE);
    }

    boolean isSurelyFalse(S subject, ZonedDateTime now) {
        return whole.of(subject, now) == 0;
    }

    private Part<S> part(CelExpr expression) {
        return switch (expression.getKind()) {
            case CONSTANT -> always(figure(expression.constant()));
            case IDENT -> fact(expression.ident().name());
            case CALL -> call(expression, expression.call().args());
            default -> always(UNSURE);
        };
    }

    private Part<S> fact(String name) {
        Fact<S> fact = facts.get(name);
        return fact == null
                ? always(UNSURE)
                : (subject, now) -> figure(fact.reader().read(subject, now));
    }

    private Part<S> call(CelExpr call, List<CelExpr> arguments) {
        boolean inDoubles = is(call, CelKind.DOUBLE);
        return switch (call.call().function()) {
            case "_&&_" -> unless(0, arguments);
            case "_||_" -> unless(1, arguments);
            case "!_" -> apply(always(1), part(arguments.get(0)), (one, truth) -> one - truth);
            case "double" -> part(arguments.get(0));
            case "_<_" -> binary(arguments, (left, right) -> truth(left < right));
            case "_<=_" -> binary(arguments, (left, right) -> truth(left <= right));
            case "_>_" -> binary(arguments, (left, right) -> truth(left > right));
            case "_>=_" -> binary(arguments, (left, right) -> truth(left >= right));
            case "_==_" -> equality(arguments);
            case "_!=_" -> apply(always(1), equality(arguments), (one, truth) -> one - truth);
            case "_+_" -> inDoubles ? binary(arguments, (left, right) -> left + right) : always(UNSURE);
            case "_-_" -> inDoubles ? binary(arguments, (left, right) -> left - right) : always(UNSURE);
            case "_*_" -> inDoubles ? binary(arguments, (left, right) -> left * right) : always(UNSURE);
            case "_/_" -> inDoubles ? binary(arguments, (left, right) -> left / right) : always(UNSURE);
            default -> always(UNSURE);
        };
    }

    /** The second argument, unless the first settles it. */
    private Part<S> unless(double settled, List<CelExpr> arguments) {
        Part<S> first = part(arguments.get(0));
        Part<S> second = part(arguments.get(1));
        return (subject, now) -> {
            double truth = first.of(subject, now);
            return truth == settled || Double.isNaN(truth) ? truth : second.of(subject, now);
        };
    }

    private Part<S> equality(List<CelExpr> arguments) {
        CelExpr left = arguments.get(0);
        CelExpr right = arguments.get(1);
        if (is(left, CelKind.STRING)
                && is(right, CelKind.STRING)
                && right.getKind() == CelExpr.ExprKind.Kind.CONSTANT) {
            Fact<S> fact = facts.get(left.identOrDefault().name());
            String text = right.constant().stringValue();
            return fact == null
                    ? always(UNSURE)
                    : (subject, now) -> {
                        Object value = fact.reader().read(subject, now);
                        return value == null ? UNSURE : truth(text.equals(value));
                    };
        }
        return binary(arguments, (one, other) -> truth(one == other));
    }

    private Part<S> binary(List<CelExpr> arguments, DoubleBinaryOperator operator) {
        return apply(part(arguments.get(0)), part(arguments.get(1)), operator);
    }

    /** A division by zero is an error, so no result that is not finite is relied on. */
    private Part<S> apply(Part<S> first, Part<S> second, DoubleBinaryOperator operator) {
        return (subject, now) -> {
            double left = first.of(subject, now);
            double right = second.of(subject, now);
            double result = Double.isNaN(left) || Double.isNaN(right) ? UNSURE : operator.applyAsDouble(left, right);
            return Double.isFinite(result) ? result : UNSURE;
        };
    }

    private Part<S> always(double figure) {
        return (subject, now) -> figure;
    }

    private boolean is(CelExpr expression, CelKind kind) {
        return checked.getType(expression.id()).map(CelType::kind).orElse(CelKind.DYN) == kind;
    }

    private static double figure(CelConstant constant) {
        return switch (constant.getKind()) {
            case BOOLEAN_VALUE -> truth(constant.booleanValue());
            case INT64_VALUE -> figure(constant.int64Value());
            case DOUBLE_VALUE -> constant.doubleValue();
            default -> UNSURE;
        };
    }

    private static double figure(@Nullable Object value) {
        if (value instanceof Double number) {
            return number;
        }
        if (value instanceof Long count) {
            return Math.abs((double) count) < EXACT ? count : UNSURE;
        }
        return value instanceof Boolean flag ? truth(flag) : UNSURE;
    }

    private static double truth(boolean holds) {
        return holds ? 1 : 0;
    }
}
