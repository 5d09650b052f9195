package io.corewarden.engine.rules;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns what CEL's compiler says into a cause and a cure for somebody who has never seen a compiler. */
final class Wording {

    private static final Pattern NO_OVERLOAD =
            Pattern.compile("found no matching overload for '@?_?(.+?)_?' applied to '(.+?)'");
    private static final Pattern UNDECLARED = Pattern.compile("undeclared reference to '(.+?)'");
    private static final Pattern WORDY_OPERATOR = Pattern.compile("(?i)(and|or|not)\\b");

    private Wording() {}

    /** {@code rest} is the expression from the place of the error on. */
    static String of(String said, String rest) {
        Matcher overload = NO_OVERLOAD.matcher(said);
        if (overload.lookingAt()) {
            String types = overload.group(2);
            return "'" + overload.group(1) + "' does not apply to " + types + ". "
                    + (types.contains("int") && types.contains("double")
                            ? "Write 2.0 for 2, or double(job.cpus) for a count."
                            : "Check the quotes, and the types in docs/rules.md.");
        }
        Matcher undeclared = UNDECLARED.matcher(said);
        if (undeclared.lookingAt()) {
            return "there is no function '" + undeclared.group(1) + "'. See docs/rules.md for those that there are.";
        }
        if (rest.isBlank()) {
            return "the expression ends too soon. Look for a missing value or bracket.";
        }
        if (rest.startsWith("=")) {
            return "'=' does not compare. Write '==', '<=' or '>='.";
        }
        if (WORDY_OPERATOR.matcher(rest).lookingAt() || rest.startsWith("&") || rest.startsWith("|")) {
            return "this is not an operator. Write '&&' for and, '||' for or, and '!' for not.";
        }
        return said.replaceFirst("(?s) expecting .*", "") + ". Check the operators, straight quotes and brackets.";
    }
}
