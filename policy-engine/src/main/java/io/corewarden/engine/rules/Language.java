package io.corewarden.engine.rules;

import com.google.re2j.Pattern;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelOptions;
import dev.cel.common.types.CelType;
import dev.cel.common.types.ListType;
import dev.cel.common.types.SimpleType;
import dev.cel.compiler.CelCompiler;
import dev.cel.compiler.CelCompilerBuilder;
import dev.cel.compiler.CelCompilerFactory;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelFunctionBinding;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelRuntimeFactory;
import dev.cel.runtime.CelStandardFunctions;
import dev.cel.runtime.CelStandardFunctions.StandardFunction;
import java.util.Map;
import java.util.Objects;

/** CEL as rules have it: the standard functions, and no macro that could build a value larger than its input. */
final class Language {

    static final int MAX_ITERATIONS = 10_000;

    private static final CelOptions OPTIONS = CelOptions.current()
            .enableHeterogeneousNumericComparisons(true)
            .maxParseRecursionDepth(32)
            .comprehensionMaxIterations(MAX_ITERATIONS)
            .build();

    private Language() {}

    static CelCompiler compiler(Vocabulary<?> words) {
        CelCompilerBuilder compiler = CelCompilerFactory.standardCelCompilerBuilder()
                .setOptions(OPTIONS)
                .setStandardMacros(
                        CelStandardMacro.ALL,
                        CelStandardMacro.EXISTS,
                        CelStandardMacro.EXISTS_ONE,
                        CelStandardMacro.FILTER);
        words.facts().forEach(fact -> compiler.addVar(fact.name(), typeOf(fact)));
        return compiler.build();
    }

    /** CEL's own {@code matches} compiles its pattern anew for every job, so ours is given them compiled. */
    static CelRuntime.Program program(CelAbstractSyntaxTree checked, Map<String, Pattern> patterns)
            throws CelEvaluationException {
        return CelRuntimeFactory.plannerRuntimeBuilder()
                .setOptions(OPTIONS)
                .setStandardFunctions(CelStandardFunctions.newBuilder()
                        .excludeFunctions(StandardFunction.MATCHES, StandardFunction.DIVIDE)
                        .build())
                .addFunctionBindings(CelFunctionBinding.fromOverloads(
                        "matches", matching("matches", patterns), matching("matches_string", patterns)))
                .addFunctionBindings(CelFunctionBinding.fromOverloads(
                        "_/_",
                        CelFunctionBinding.from(
                                "divide_int64", Long.class, Long.class, (top, bottom) -> top / nonZero(bottom)),
                        CelFunctionBinding.from(
                                "divide_double", Double.class, Double.class, (top, bottom) -> top / nonZero(bottom))))
                .build()
                .createProgram(checked);
    }

    @SuppressWarnings("Immutable") // The map is a copy and patterns never change, but their library does not say so.
    private static CelFunctionBinding matching(String overload, Map<String, Pattern> patterns) {
        return CelFunctionBinding.from(
                overload,
                String.class,
                String.class,
                (text, pattern) -> Objects.requireNonNull(patterns.get(pattern))
                        .matcher(text)
                        .find());
    }

    /** Infinity, and to CEL also "not a number", is over every limit. So they must not arise. */
    private static <N extends Number> N nonZero(N divisor) throws CelEvaluationException {
        if (divisor.doubleValue() == 0) {
            throw new CelEvaluationException("division by zero");
        }
        return divisor;
    }

    private static CelType typeOf(Fact<?> fact) {
        return switch (fact.type()) {
            case TEXT -> SimpleType.STRING;
            case TEXTS -> ListType.create(SimpleType.STRING);
            case COUNT -> SimpleType.INT;
            case NUMBER -> SimpleType.DOUBLE;
            case FLAG -> SimpleType.BOOL;
        };
    }
}
