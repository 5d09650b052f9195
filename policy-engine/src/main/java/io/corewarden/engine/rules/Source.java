package io.corewarden.engine.rules;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelIssue;
import dev.cel.common.CelValidationException;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import dev.cel.common.navigation.CelNavigableAst;
import dev.cel.common.navigation.CelNavigableExpr;
import dev.cel.compiler.CelCompiler;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/** The text of one expression, checked. Whatever is wrong with it becomes a {@link Mistake} at its place. */
final class Source {

    private static final int MAX_NESTED_LOOPS = 2;
    private static final int MAX_PATTERN_SIZE = 1_000;
    private static final java.util.regex.Pattern NAME = java.util.regex.Pattern.compile("\\w+(\\.\\w+)?");
    private static final java.util.regex.Pattern REPEAT =
            java.util.regex.Pattern.compile("\\{(\\d{1,4})(?:,(\\d{0,4}))?}");

    private final String text;
    private final CelAbstractSyntaxTree checked;

    Source(String text, Vocabulary<?> words) {
        this.text = text;
        CelCompiler compiler = Language.compiler(words);
        try {
            this.checked = compiler.compile(text).getAst();
        } catch (CelValidationException e) {
            throw mistake(text, e.getErrors().get(0), words);
        }
        nodes(Kind.COMPREHENSION)
                .filter(loop -> loopsAround(loop) >= MAX_NESTED_LOOPS)
                .findFirst()
                .ifPresent(loop -> {
                    throw at(loop.expr(), "this is a loop in a loop in a loop, which costs too much. Try 'in'.");
                });
    }

    CelAbstractSyntaxTree checked() {
        return checked;
    }

    /** The variables that it reads, from left to right. */
    List<String> names() {
        return nodes(Kind.IDENT)
                .map(node -> node.expr().ident().name())
                .distinct()
                .toList();
    }

    /** What it gives to {@code matches}. */
    Map<String, Pattern> patterns() {
        Map<String, Pattern> patterns = new HashMap<>();
        nodes(Kind.CALL)
                .map(node -> node.expr().call())
                .filter(call -> call.function().equals("matches"))
                .map(call -> call.args().get(call.args().size() - 1))
                .forEach(argument -> {
                    Pattern pattern = pattern(argument);
                    patterns.put(pattern.pattern(), pattern);
                });
        return Map.copyOf(patterns);
    }

    private Pattern pattern(CelExpr argument) {
        if (argument.getKind() != Kind.CONSTANT) {
            throw at(argument, "a pattern must be written out. Put it in quotes, like r'^test-'.");
        }
        String written = argument.constant().stringValue();
        try {
            if (repeats(written) <= MAX_PATTERN_SIZE) {
                Pattern pattern = Pattern.compile(written);
                if (pattern.programSize() <= MAX_PATTERN_SIZE) {
                    return pattern;
                }
            }
        } catch (PatternSyntaxException e) {
            throw at(
                    argument,
                    "this is not a regular expression (" + e.getDescription() + "). Write it like r'^test-'.");
        }
        throw at(argument, "this pattern is too large. Shorten it, or write + for its counted repeats.");
    }

    /** Counted repeats multiply when nested, and would fill the heap before the pattern's size could be asked for. */
    private static double repeats(String pattern) {
        return REPEAT.matcher(pattern)
                .results()
                .map(count -> count.group(2) == null || count.group(2).isEmpty() ? count.group(1) : count.group(2))
                .mapToDouble(count -> Math.max(1, Double.parseDouble(count)))
                .reduce(1, (product, count) -> product * count);
    }

    private Stream<CelNavigableExpr> nodes(Kind kind) {
        return CelNavigableAst.fromAst(checked).getRoot().allNodes().filter(node -> node.getKind() == kind);
    }

    /** A loop over the result of another comes after it, and so is not inside it. */
    private static int loopsAround(CelNavigableExpr node) {
        return node.parent()
                .map(parent -> loopsAround(parent)
                        + (parent.getKind() == Kind.COMPREHENSION
                                        && parent.expr()
                                                        .comprehension()
                                                        .iterRange()
                                                        .id()
                                                != node.id()
                                ? 1
                                : 0))
                .orElse(0);
    }

    private Mistake at(CelExpr expression, String problem) {
        int codePoints = checked.getSource().getPositionsMap().getOrDefault(expression.id(), 0);
        return new Mistake(offset(text, 0, codePoints), problem);
    }

    private static Mistake mistake(String text, CelIssue issue, Vocabulary<?> words) {
        int lineStart = 0;
        for (int line = 1; line < issue.getSourceLocation().getLine(); line++) {
            lineStart = text.indexOf('\n', lineStart) + 1;
        }
        int offset = offset(text, lineStart, issue.getSourceLocation().getColumn());
        String said = issue.getMessage();
        Matcher name = NAME.matcher(text).region(offset, text.length());
        if (said.startsWith("undeclared reference") && name.lookingAt()) {
            return new Mistake(offset, words.explain(name.group()));
        }
        return new Mistake(offset, Wording.of(said, text.substring(offset)));
    }

    /** CEL counts code points. */
    private static int offset(String text, int from, int codePoints) {
        return text.offsetByCodePoints(
                from, Math.max(0, Math.min(codePoints, text.codePointCount(from, text.length()))));
    }
}
